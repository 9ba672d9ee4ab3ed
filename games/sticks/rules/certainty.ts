/** A crossing that is less certain than this is shown as a doubt. */
export const SURE = 0.8;
