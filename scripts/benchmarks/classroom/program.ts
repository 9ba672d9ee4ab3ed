// A student's program, as a process of its own on the gateway's WebSocket. It knows nothing of Tablehand's code.
import WebSocket from 'ws';

export type Habit = 'plays' | 'hangs' | 'crashes' | 'floods' | 'cheats' | 'meddles';
export type Report = { type: 'joined' } | { type: 'asked'; job: string; move?: string };
type Question = { id: string; job: string; request: { rows: string[]; size: number } };

const REJOIN_MS = 500;
const FLOOD = { messages: 2000, requests: 200 };

const { HABIT, CONSOLE_URL = '', TOKEN } = process.env;
const habit = HABIT as Habit;
const headers = { authorization: `Bearer ${TOKEN}` };
const report = (news: Report) => new Promise((sent) => process.send!(news, sent));

/** White has four in a row. A cheat puts its stone on the first of them. */
function moveIn({ rows, size }: Question['request']): string {
  const row = rows.findIndex((line) => line.includes('OOOO'));
  const column = rows[row]!.indexOf('OOOO') + (habit === 'cheats' ? 0 : 4);
  return `${String.fromCharCode(97 + column)}${size - row}`;
}

async function flood(socket: WebSocket): Promise<void> {
  for (let sent = 0; sent < FLOOD.messages; sent++) socket.send(JSON.stringify({ id: 'unasked', answer: sent }));
  const ask = async () => (await fetch(`${CONSOLE_URL}/api/programs`, { headers })).arrayBuffer();
  await Promise.allSettled(Array.from({ length: FLOOD.requests }, ask));
}

async function answer(socket: WebSocket, { id, job, request }: Question): Promise<void> {
  const move = ['plays', 'meddles', 'cheats'].includes(habit) ? moveIn(request) : undefined;
  if (move) socket.send(JSON.stringify({ id, answer: { move } }));
  await report({ type: 'asked', job, move });
  if (habit === 'crashes') process.kill(process.pid, 'SIGKILL');
  if (habit === 'floods') await flood(socket);
}

function join(): void {
  // Every student's program has the same name, so a lab that confused them would be found out.
  const socket = new WebSocket(`${CONSOLE_URL.replace('http', 'ws')}/api/programs/player`, { headers });
  socket.on('error', () => undefined).on('close', () => setTimeout(join, REJOIN_MS));
  socket.on('message', (bytes: Buffer) => {
    const message = JSON.parse(bytes.toString()) as Question & { type: string };
    if (message.type === 'joined') void report({ type: 'joined' });
    if (message.type === 'question') void answer(socket, message);
  });
}

process.on('disconnect', () => process.exit());
join();
