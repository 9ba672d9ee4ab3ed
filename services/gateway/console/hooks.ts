import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../contracts/failure.ts';
import { type BusEvent, followEvents, get } from './api.ts';

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/** The answer of a GET route, asked again when `version` changes. The old answer to the same path stays meanwhile. */
export function useLoaded<T>(path: string | undefined, version?: unknown): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T> & { path?: string }>({});
  useEffect(() => {
    let isWanted = true;
    const keep = (result: Loaded<T>) => isWanted && setLoaded({ ...result, path });
    if (path) {
      get<T>(path).then(
        (value) => keep({ value }),
        (error: unknown) => keep({ error: messageOf(error) }),
      );
    }
    return () => void (isWanted = false);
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

/** State that this browser keeps from one visit to the next, unless its storage is blocked. */
export function useRemembered(key: string): [string | undefined, (value: string) => void] {
  const withStorage = <T>(use: (storage: Storage) => T) => {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  };
  const [value, setValue] = useState(() => withStorage((storage) => storage.getItem(key)) ?? undefined);
  return [
    value,
    (next) => {
      setValue(next);
      withStorage((storage) => storage.setItem(key, next));
    },
  ];
}
