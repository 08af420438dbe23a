/** All that a Twine story needs, as one classic script. The build writes this module. */
export declare const TWINE_SCRIPT: string;
