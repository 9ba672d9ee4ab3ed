/** Supplied by the program that loads this module: whether the time is up, or the search was cancelled. */
export declare function mustStop(): bool;
