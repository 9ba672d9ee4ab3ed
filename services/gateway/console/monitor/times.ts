const two = (number: number) => String(Math.floor(number)).padStart(2, '0');

export function lasting(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${two(seconds % 60)} s`;
  if (seconds < 48 * 3600) return `${Math.floor(seconds / 3600)} h ${two((seconds / 60) % 60)} min`;
  return `${Math.floor(seconds / 86_400)} days`;
}

/** Coarse, so that it does not flicker. */
export function ageOf(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  return minutes < 1 ? 'under 1 min' : minutes < 60 ? `${minutes} min` : lasting(60_000 * minutes);
}

const clockOf = (time: string | number): string => new Date(time).toTimeString().slice(0, 8);

/** The day is left out while it is today. */
export function when(time: string): string {
  const date = new Date(time);
  if (date.toDateString() === new Date().toDateString()) return clockOf(time);
  return `${date.toLocaleDateString(undefined, { day: 'numeric', month: 'short' })} ${clockOf(time)}`;
}
