// Rows that each open to show all of a message, for the bus and the log alike.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../../../lib/console/icons.tsx';
import { when } from './times.ts';
import './lines.css';

export const Lines = ({ label, children }: { label: string; children: ComponentChildren }) => (
  <ol class="lines" tabIndex={0} aria-label={label}>
    {children}
  </ol>
);

interface LineProps {
  time: string;
  source: ComponentChildren;
  whole: object;
  onOpen?: () => void;
  children: ComponentChildren;
}

/** The ids of the pictures that a message names, at any depth. */
function framesIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  if ('takenAt' in value && 'id' in value) return [String(value.id)];
  return Object.values(value).flatMap(framesIn);
}

export function Line({ time, source, whole, onOpen, children }: LineProps) {
  const [isOpen, setOpen] = useState(false);
  function toggle(open: boolean): void {
    setOpen(open);
    if (open) onOpen?.();
  }
  return (
    <li>
      <details onToggle={({ currentTarget }) => toggle(currentTarget.open)}>
        <summary>
          <time dateTime={time}>
            <Icon name={isOpen ? 'down' : 'right'} />
            {when(time)}
          </time>
          <span class="source">{source}</span>
          <span class="words">{children}</span>
        </summary>
        {isOpen && (
          <div class="whole">
            <pre>
              {JSON.stringify(whole, null, 2).replace(
                /\[\s+([^[\]{}]*?)\s+\]/g,
                (_, items: string) => `[${items.replace(/,\n\s*/g, ', ')}]`,
              )}
            </pre>
            {[...new Set(framesIn(whole))].map((id) => (
              <a href={`/api/frames/${encodeURIComponent(id)}`} target="_blank">
                <img src={`/api/frames/${encodeURIComponent(id)}/small.jpg`} alt="The frame that it names" />
              </a>
            ))}
          </div>
        )}
      </details>
    </li>
  );
}
