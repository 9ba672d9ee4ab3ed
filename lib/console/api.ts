import type { Problem } from '../../contracts/messages/failure.ts';
import { reworded } from './wording.ts';

/** The gateway's own sentence, with all that it said about the cause. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => undefined);
  if (response?.ok) return response;
  // A proxy in front of a gateway that is down answers with a page of its own.
  const body = (await response?.json().catch(() => undefined)) as { error?: Problem } | undefined;
  throw body?.error ? new Refusal(reworded(body.error)) : new Error('The gateway cannot be reached.');
}

export async function get<T>(path: string, signal?: AbortSignal): Promise<T> {
  return (await (await request(path, { signal })).json()) as T;
}

export async function post<T>(path: string, body?: Blob | object, signal?: AbortSignal): Promise<T> {
  const content = body instanceof Blob ? body : body && new Blob([JSON.stringify(body)], { type: 'application/json' });
  return (await (await request(path, { method: 'POST', body: content, signal })).json()) as T;
}

export interface BusEvent {
  subject: string;
  time: string;
  rig?: string;
  job?: string;
  data: unknown;
}

const RECONNECT_MS = 1000;

/** Keeps a WebSocket to the gateway open, until the function that it returns is called. */
export function keepSocket(
  path: string,
  onData: (data: string | Blob) => void,
  onState?: (isOpen: boolean) => void,
): () => void {
  let socket: WebSocket;
  let retry: ReturnType<typeof setTimeout> | undefined;
  function connect(): void {
    socket = new WebSocket(location.origin.replace(/^http/, 'ws') + path);
    socket.onmessage = ({ data }) => onData(data as string | Blob);
    socket.onopen = () => onState?.(true);
    socket.onclose = () => {
      onState?.(false);
      retry = setTimeout(connect, RECONNECT_MS);
    };
  }
  connect();
  return () => {
    clearTimeout(retry);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  };
}

const listeners = new Set<(event: BusEvent) => void>();
let isFollowing = false;

/** All listeners share one socket. Returns the way to stop listening. */
export function followEvents(listener: (event: BusEvent) => void): () => void {
  if (!isFollowing) {
    isFollowing = true;
    keepSocket('/api/events', (data) => {
      const event = JSON.parse(data as string) as BusEvent;
      for (const each of listeners) each(event);
    });
  }
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
