/** Only a person's corrections put a scene into a paused job. */
export const isCorrected = (journal: { type: string }[], at: number): boolean =>
  journal[at]?.type === 'seen' && journal[at - 1]?.type === 'paused';
