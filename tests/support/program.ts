import WebSocket from 'ws';
import { eventually } from './broker.ts';

/** A program on a WebSocket, written as an outsider would. Where `think` gives nothing, it stays silent. */
export async function joinProgram(consoleUrl, name, think = (_question) => undefined, token = undefined) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const socket = new WebSocket(`${consoleUrl.replace('http', 'ws')}/api/programs/${name}`, { headers });
  const heard = [];
  const program = {
    socket,
    think,
    heard: (type) => heard.filter((message) => message.type === type),
    send: (message) => socket.send(JSON.stringify(message)),
    close: () => socket.terminate(),
  };
  socket.on('message', async (bytes) => {
    const message = JSON.parse(bytes);
    heard.push(message);
    const answer = message.type === 'question' ? await program.think(message) : undefined;
    if (answer !== undefined) program.send({ id: message.id, answer });
  });
  await eventually(() => heard[0].type);
  return program;
}
