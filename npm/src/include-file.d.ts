/** The text of lanista.ink. The build writes this module. */
export declare const INCLUDE_FILE: string;
