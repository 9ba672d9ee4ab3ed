import { readFileSync } from 'node:fs';

declare const WebAssembly: {
  Module: new (bytes: Buffer) => object;
  Instance: new (module: object, imports?: object) => { exports: unknown };
};

export const PAGE_BYTES = 65_536;

export interface Memory {
  buffer: ArrayBuffer;
  grow(pages: number): void;
}

const modules = new Map<string, object>();

/** The exports of a new instance, which has a memory of its own. Each file is compiled once. */
export function instantiate<Exports>(path: string, imports?: object): Exports {
  if (!modules.has(path)) modules.set(path, new WebAssembly.Module(readFileSync(path)));
  return new WebAssembly.Instance(modules.get(path)!, imports).exports as Exports;
}
