import type { Problem } from '../../../contracts/failure.ts';

/** Throws the gateway's own sentence when it refuses. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => {
    throw new Error('The gateway cannot be reached.');
  });
  if (response.ok) return response;
  throw new Error(((await response.json()) as { error: Problem }).error.message);
}

export async function get<T>(path: string): Promise<T> {
  return (await (await request(path)).json()) as T;
}

export async function post<T>(path: string, body?: Blob | object): Promise<T> {
  const content = body instanceof Blob ? body : body && new Blob([JSON.stringify(body)], { type: 'application/json' });
  return (await (await request(path, { method: 'POST', body: content })).json()) as T;
}

export interface BusEvent {
  subject: string;
  rig?: string;
  job?: string;
  data: unknown;
}

export function followEvents(listener: (event: BusEvent) => void): void {
  const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/api/events`);
  socket.onmessage = ({ data }) => listener(JSON.parse(data as string) as BusEvent);
  socket.onclose = () => setTimeout(() => followEvents(listener), 1000);
}

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
