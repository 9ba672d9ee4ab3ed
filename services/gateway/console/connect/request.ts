import { useState } from 'preact/hooks';
import type { Problem } from '../../../../contracts/messages/failure.ts';
import { post, problemIn } from '../../../../lib/console/lab/api.ts';

/** One request at a time, with what it is waiting for, or why it was refused. */
export function useRequest(route: string) {
  const [state, setState] = useState<{ waiting?: string; problem?: Problem }>({});
  function send<T>(step: string, body: object, waiting: string, onDone: (reply: T) => void): void {
    setState({ waiting });
    post<T>(`${route}/${step}`, body).then(
      (reply) => {
        setState({});
        onDone(reply);
      },
      (error: unknown) => setState({ problem: problemIn(error) }),
    );
  }
  return { ...state, send };
}
