import { useState } from 'preact/hooks';
import { Form } from '../../../../lib/console/fields.tsx';
import { useAsked } from '../../../../lib/console/hooks.ts';
import { post } from '../../../../lib/console/lab/api.ts';
import { Card, Facts, Notice, Trouble } from '../../../../lib/console/parts.tsx';
import type { TextAnswer } from '../../schemas/answers.ts';
import { describeAnswer } from './catalogue.ts';
import { GameChoice, HintChoice } from './choices.tsx';
import './paste.css';

function Solved({ puzzle, decision, hint, drawing, notes }: TextAnswer) {
  return (
    <>
      <Notice>{describeAnswer(puzzle, { decision, hint })}</Notice>
      <pre aria-label={hint ? 'Hint' : 'Solution'}>{drawing}</pre>
      {notes.map((note) => (
        <p class="quiet">{note}</p>
      ))}
      <Facts of={{ 'Game ID': <code>{puzzle.id}</code> }} />
    </>
  );
}

export function PasteBox({ games }: { games: string[] }) {
  const [text, setText] = useState('');
  const [game, setGame] = useState('');
  const [wantsHint, onHint] = useState(false);
  const [{ value, problem, isBusy }, ask] = useAsked<TextAnswer>();
  const solve = (given: string) =>
    ask(post('/api/puzzles/solve', { text: given, game: game || undefined, hint: wantsHint }));
  async function open(input: HTMLInputElement): Promise<void> {
    const content = await input.files![0]!.text();
    input.value = '';
    setText(content);
    solve(content);
  }
  return (
    <Card title="Paste a puzzle" class="paste">
      <Form class="stack" aria-label="Paste a puzzle" onSubmit={() => solve(text)}>
        <label class="field">
          <span>A Sudoku, a game ID, a seed ID or a link</span>
          <textarea
            required
            rows={3}
            spellcheck={false}
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        </label>
        <label class="field">
          <span>Or open a saved game</span>
          <input type="file" onChange={({ currentTarget }) => void open(currentTarget)} />
        </label>
        <GameChoice label="It is a puzzle of" any="Whichever game it fits" games={games} game={game} onGame={setGame} />
        <HintChoice wantsHint={wantsHint} onHint={onHint} />
        <button disabled={isBusy}>Solve this text</button>
      </Form>
      {!isBusy && (value ? <Solved {...value} /> : <Trouble problem={problem} />)}
    </Card>
  );
}
