import type { ComponentChildren } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { messageOf } from '../../contracts/messages/failure.ts';
import { Notice } from './parts.tsx';

interface Props {
  /** What it guards, as the subject of a sentence. */
  what: string;
  /** When this changes, what has failed is tried again. */
  scope?: unknown;
  children: ComponentChildren;
}

/** A part that throws must not take Stop down with it. */
export function Guard({ what, scope, children }: Props) {
  // Preact calls this as a method, which `reportError` itself would refuse.
  const [fault, retry] = useErrorBoundary((error) => reportError(error)) as [unknown, () => void];
  useEffect(() => retry, [scope]);
  if (!fault) return <>{children}</>;
  return (
    <Notice tone="bad">
      {what} has failed; reload to go on. {messageOf(fault)}
    </Notice>
  );
}
