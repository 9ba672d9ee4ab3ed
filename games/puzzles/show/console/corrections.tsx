// A person says what is really in the cells that the camera is unsure of.
import { useState } from 'preact/hooks';
import { mapQuad, type Point, rectangle } from '../../../../contracts/messages/geometry.ts';
import { Form, Select } from '../../../../lib/console/fields.tsx';
import { useStateWithin } from '../../../../lib/console/hooks.ts';
import { Picture, Pointer, Tag, Trace, unitOf } from '../../../../lib/console/pictures/picture.tsx';
import { placeName } from '../../schemas/place-names.ts';
import type { Correction, Doubt, Question } from '../../schemas/scene.ts';
import { entryOf } from './catalogue.ts';
import { CloseUp } from './close-up.tsx';
import { cellPxOf, gridToPixels } from './marks.tsx';
import { placeAt } from './places.ts';

const NOTHING = '.';
const MOST_QUESTIONS = 8;
const MOST_OPTIONS = 3;

type Row = Question & { value?: string };

const keyOf = ({ at, layer }: Question) => `${layer} ${at.join()}`;

/** Answers outlast the doubt that asked for them, since each new attempt must repeat them. */
export function useCorrections(doubt: Doubt | undefined, scope?: string) {
  const [own = [], setOwn] = useStateWithin<Row[]>(scope);
  const asked = doubt?.questions.slice(0, MOST_QUESTIONS) ?? [];
  const rows: Row[] = [...new Map([...asked, ...own].map((row) => [keyOf(row), row])).values()];
  return {
    doubt,
    rows,
    answer: (row: Row, value: string) =>
      setOwn([...new Map([...own, { ...row, value }].map((each) => [keyOf(each), each])).values()]),
    add: (at: Point) => {
      const row: Row = { at, layer: 'clue', options: [] };
      if (!rows.some((each) => keyOf(each) === keyOf(row))) setOwn([...own, row]);
    },
  };
}
type Corrections = ReturnType<typeof useCorrections>;

function Frame({ at: [x, y], doubt }: { at: Point; doubt: Doubt }) {
  const corners = mapQuad(rectangle(1, 1, x - 0.5, y - 0.5), gridToPixels(doubt));
  return <Trace class="path" points={[...corners, corners[0]]} />;
}

export function QuestionedPicture({ src, corrections }: { src: string; corrections: Corrections }) {
  const { doubt, rows, add } = corrections;
  if (!doubt) return null;
  const toPixels = gridToPixels(doubt);
  const radiusPx = Math.min(0.3 * cellPxOf(doubt), 1.8 * unitOf(doubt.picture));
  function pick(pixel: Point): void {
    const at = placeAt(pixel, doubt!);
    if (at) add(at);
  }
  return (
    <Picture src={src} alt="The photo, with the cells in question framed">
      <Pointer picture={doubt.picture} onTap={pick}>
        {rows.map(({ at }, index) => (
          <>
            <Frame at={at} doubt={doubt} />
            <Tag class="chosen" at={toPixels([at[0] + 0.5, at[1] - 0.5])} radiusPx={radiusPx}>
              {index + 1}
            </Tag>
          </>
        ))}
      </Pointer>
    </Picture>
  );
}

interface QuestionProps {
  src: string;
  doubt: Doubt;
  row: Row;
  number: number;
  onAnswer: (value: string) => void;
}

function QuestionRow({ src, doubt, row, number, onAnswer }: QuestionProps) {
  const name = placeName(row.at, doubt) + (row.layer === 'mark' ? ", the player's mark" : '');
  const options = [...new Set([...row.options.slice(0, MOST_OPTIONS), NOTHING])];
  const [typed, setTyped] = useState(row.value && !options.includes(row.value) ? row.value : '');
  const give = (value: string, text: string) => {
    setTyped(text);
    onAnswer(value);
  };
  return (
    <div class="question" role="group" aria-label={name}>
      <CloseUp
        src={src}
        alt="As the photo shows it"
        picture={doubt.picture}
        around={[gridToPixels(doubt)(row.at)]}
        marginPx={0.7 * cellPxOf(doubt)}
      />
      <h3>
        <span class="number">{number}</span> {name}
      </h3>
      <div class="controls">
        {options.map((option) => (
          <button type="button" class="small" aria-pressed={option === row.value} onClick={() => give(option, '')}>
            {option === NOTHING ? 'Empty' : option}
          </button>
        ))}
        <input
          aria-label="Something else"
          placeholder="Other"
          maxLength={8}
          autocapitalize="off"
          value={typed}
          onInput={({ currentTarget: { value } }) => give(value.trim(), value)}
        />
      </div>
    </div>
  );
}

/** The keyboard's way to a cell that the camera did not ask about. */
function CellChoice({ doubt: { width, height }, onAdd }: { doubt: Doubt; onAdd: (at: Point) => void }) {
  const [row, setRow] = useState('1');
  const [column, setColumn] = useState('1');
  const upTo = (length: number) => Array.from({ length }, (_, index) => String(index + 1));
  return (
    <details>
      <summary>Another cell is wrong</summary>
      <p class="quiet">Click it in the picture, or name it:</p>
      <div class="cell-choice">
        <Select label="Row" options={upTo(height)} value={row} onChange={setRow} />
        <Select label="Column" options={upTo(width)} value={column} onChange={setColumn} />
        <button type="button" onClick={() => onAdd([Number(column) - 0.5, Number(row) - 0.5])}>
          Add
        </button>
      </div>
    </details>
  );
}

interface FormProps {
  src: string;
  corrections: Corrections;
  action: string;
  isBusy: boolean;
  onSubmit: (corrections: Correction[]) => void;
}

export function CorrectionForm({ src, corrections, action, isBusy, onSubmit }: FormProps) {
  const { doubt, rows, answer, add } = corrections;
  if (!doubt) return null;
  const given = rows.flatMap(({ at, layer, value }) => (value ? { at, layer, value } : []));
  return (
    <Form class="card" aria-label="Corrections" onSubmit={() => onSubmit(given)}>
      <p class="quiet">
        {rows.length > 0
          ? `What is really there? ${entryOf(doubt.game).clues}.`
          : 'Click the cell in the picture that may have been misread.'}
      </p>
      {rows.map((row, index) => (
        <QuestionRow
          key={keyOf(row)}
          src={src}
          doubt={doubt}
          row={row}
          number={index + 1}
          onAnswer={(value) => answer(row, value)}
        />
      ))}
      <CellChoice doubt={doubt} onAdd={add} />
      <button class="primary" disabled={isBusy || given.length === 0}>
        {action}
      </button>
    </Form>
  );
}
