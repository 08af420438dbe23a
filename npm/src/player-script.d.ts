/** player.ts with all that it needs, as the text of one classic script. The build writes it. */
export declare const PLAYER_SCRIPT: string;
