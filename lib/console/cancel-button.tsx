import { useEffect, useRef } from 'preact/hooks';

/** The way out of a question. It takes the focus, so that a second press of Enter does no harm. */
export function CancelButton({ onClick, children = 'Cancel' }: { onClick: () => void; children?: string }) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current!.focus({ preventScroll: true }), []);
  return (
    <button ref={button} onClick={onClick}>
      {children}
    </button>
  );
}
