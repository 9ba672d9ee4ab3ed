import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { messageOf, type Problem } from '../../contracts/messages/failure.ts';
import { type BusEvent, followEvents, get, problemIn, Refusal } from './lab/api.ts';

const TICK_MS = 3000;

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/**
 * The answer of a GET route, asked again when `version` changes. The old answer to the same path stays meanwhile, and
 * while the gateway cannot be reached.
 */
export function useLoaded<T>(path: string | undefined, version?: unknown): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T> & { path?: string; asked: number }>({ asked: 0 });
  useEffect(() => {
    if (!path) return;
    const asked = performance.now();
    // An answer counts although a newer one is on its way, or a slow link would show none while a job runs.
    const keep = (result: Loaded<T>, isUnheard = false) =>
      setLoaded((before) => {
        const isKept = isUnheard && before.path === path && before.value !== undefined;
        return asked < before.asked || isKept ? before : { ...result, path, asked };
      });
    get<T>(path).then(
      (value) => keep({ value }),
      (error: unknown) => keep({ error: messageOf(error) }, !(error instanceof Refusal)),
    );
  }, [path, version]);
  return loaded.path === path ? loaded : {};
}

export function useBusEvents(listener: (event: BusEvent) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useEffect(() => followEvents((event) => latest.current(event)), []);
}

/** State that lapses by itself once `scope` has changed. */
export function useStateWithin<T>(scope: unknown): [T | undefined, (value: T | undefined) => void] {
  const [held, hold] = useState<{ scope: unknown; value?: T }>({ scope });
  return [held.scope === scope ? held.value : undefined, (value) => hold({ scope, value })];
}

function unlessBlocked<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** As `useStateWithin`, but this tab keeps it when the page is left or reloaded. It must be plain data. */
export function useKept<T>(key: string, scope = ''): [T | undefined, (value: T | undefined) => void] {
  type Held = { scope: string; value?: T } | null | undefined;
  const [held, hold] = useState(() => unlessBlocked(() => JSON.parse(sessionStorage.getItem(key)!) as Held));
  return [
    held?.scope === scope ? held.value : undefined,
    (value) => {
      hold({ scope, value });
      unlessBlocked(() => sessionStorage.setItem(key, JSON.stringify({ scope, value })));
    },
  ];
}

/** State that this browser keeps from one visit to the next, unless its storage is blocked. */
export function useRemembered(key: string): [string | undefined, (value: string) => void] {
  const [value, setValue] = useState(() => unlessBlocked(() => localStorage.getItem(key)) ?? undefined);
  return [
    value,
    (next) => {
      setValue(next);
      unlessBlocked(() => localStorage.setItem(key, next));
    },
  ];
}

export interface Asked<T> {
  value?: T;
  problem?: Problem;
  isBusy?: boolean;
}

/** The outcome of the latest request that was handed to it. The one before stays on show meanwhile. */
export function useAsked<T>(): [Asked<T>, (request: Promise<T>) => void] {
  const [asked, setAsked] = useState<Asked<T>>({});
  const latest = useRef<Promise<T>>(undefined);
  function ask(request: Promise<T>): void {
    latest.current = request;
    setAsked((before) => ({ ...before, isBusy: true }));
    const keep = (outcome: Asked<T>) => latest.current === request && setAsked(outcome);
    request.then(
      (value) => keep({ value }),
      (error: unknown) => keep({ problem: problemIn(error) }),
    );
  }
  return [asked, ask];
}

/** An address by which a chosen file can be shown. */
export function useObjectUrl(file: Blob): string {
  const url = useMemo(() => URL.createObjectURL(file), [file]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return url;
}

/** Keeps the newest item of a list in view. */
export function useScrolledToEnd(length: number) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => list.current!.scrollTo(0, list.current!.scrollHeight), [length]);
  return list;
}

/** Counts up while the page is in view, for what must be asked for again and again. */
export function useTicks(isRunning = true): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => isRunning && !document.hidden && setTicks((before) => before + 1), TICK_MS);
    return () => clearInterval(timer);
  }, [isRunning]);
  return ticks;
}
