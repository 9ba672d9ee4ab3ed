import type { Told } from '../../../contracts/games/listing.ts';
import { type Problem, problemOf } from '../../../contracts/messages/failure.ts';
import { explain } from './remedies.ts';

/** Its message is the gateway's own sentence, with the remedy in the console's words. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(explain(problem));
  }
}

export const problemIn = (error: unknown): Problem => (error instanceof Refusal ? error.problem : problemOf(error));

export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => undefined);
  if (response?.ok) return response;
  // A proxy in front of a gateway that is down answers with a page of its own.
  const body = (await response?.json().catch(() => undefined)) as { error?: Problem } | undefined;
  throw body?.error ? new Refusal(body.error) : new Error('The gateway cannot be reached.');
}

export async function get<T>(path: string, signal?: AbortSignal): Promise<T> {
  return (await (await request(path, { signal })).json()) as T;
}

export async function post<T>(path: string, body?: Blob | object, signal?: AbortSignal): Promise<T> {
  const content = body instanceof Blob ? body : body && new Blob([JSON.stringify(body)], { type: 'application/json' });
  return (await (await request(path, { method: 'POST', body: content, signal })).json()) as T;
}

export interface BusEvent extends Told {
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

/** Those that are empty are left out. */
export const queryOf = (fields: Record<string, string | number | undefined>): string =>
  new URLSearchParams(
    Object.entries(fields).flatMap(([key, value]) => (value ? [[key, String(value)]] : [])),
  ).toString();
