// The part of the x11 package that is used here; it ships no types.
declare module 'x11' {
  import type { EventEmitter } from 'node:events';

  type Callback<T> = (error: Error | null, result: T) => void;

  export interface XTest {
    KeyPress: number;
    KeyRelease: number;
    ButtonPress: number;
    ButtonRelease: number;
    MotionNotify: number;
    FakeInput(type: number, detail: number, time: number, window: number, x: number, y: number): void;
  }

  export interface Client extends EventEmitter {
    require(name: 'xtest', callback: Callback<XTest>): void;
    GetKeyboardMapping(first: number, count: number, callback: Callback<number[][]>): void;
    GetImage(
      format: number,
      drawable: number,
      x: number,
      y: number,
      width: number,
      height: number,
      planeMask: number,
      callback: Callback<{ data: Buffer }>,
    ): void;
    terminate(): void;
  }

  export interface Display {
    client: Client;
    screen: [{ root: number }];
    min_keycode: number;
    max_keycode: number;
  }

  export function createClient(options: { display: string }, callback: Callback<Display>): Client;
}
