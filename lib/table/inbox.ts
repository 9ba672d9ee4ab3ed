import { Failure } from '../../contracts/messages/failure.ts';
import type { Message } from './table.ts';

/** Short of the request's deadline, so that nothing is done after its sender has given up. */
const PATIENCE_MS = 30_000;

interface Letter {
  message: Message;
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** What a person has told a running job. It waits here until the job is at a point where it can act on it. */
export class Inbox {
  /** Whether it is a person's turn, in a game that has no use of its own for the button. */
  awaitsButton = false;
  private letters: Letter[] = [];

  /** Settles once the job has acted. */
  post(message: Message): Promise<void> {
    let timer: NodeJS.Timeout;
    return new Promise<void>((resolve, reject) => {
      const letter = { message, resolve, reject };
      this.letters.push(letter);
      timer = setTimeout(() => {
        if (this.remove((each) => each === letter).length === 0) return;
        reject(new Failure('rig-busy', 'The robot is still in the middle of its move; try again once it has parked.'));
      }, PATIENCE_MS);
    }).finally(() => clearTimeout(timer));
  }

  /** Whether there were any. A message that is refused fails for its sender alone. */
  async handleEach(handle: (message: Message) => Promise<void>): Promise<boolean> {
    const hasAny = this.letters.length > 0;
    for (let letter; (letter = this.letters.shift());) await handle(letter.message).then(letter.resolve, letter.reject);
    return hasAny;
  }

  /** Whether there were such messages, which then count as done. */
  take(isWanted: (message: Message) => boolean): boolean {
    const wanted = this.remove(({ message }) => isWanted(message));
    for (const { resolve } of wanted) resolve();
    return wanted.length > 0;
  }

  close(): void {
    for (const { reject } of this.letters.splice(0)) reject(new Failure('not-found', 'The game is no longer running.'));
  }

  private remove(isMeant: (letter: Letter) => boolean): Letter[] {
    const removed = this.letters.filter(isMeant);
    this.letters = this.letters.filter((letter) => !removed.includes(letter));
    return removed;
  }
}
