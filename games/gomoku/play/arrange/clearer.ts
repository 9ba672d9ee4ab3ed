import { distance, type Point } from '../../../../contracts/messages/geometry.ts';
import type { PlayArea } from '../../../../contracts/rig/rig.ts';
import { areaAround } from '../../../../lib/camera-model/perspective.ts';
import { type Point as BoardPoint, printPoint } from '../../rules/board.ts';
import type { GomokuTable } from '../board-reader.ts';
import type { Cup, Look } from '../cup.ts';
import { diameterIn, type Layout } from '../layout.ts';
import { asideFrom } from '../supply.ts';
import { surveyStones } from '../survey.ts';
import { roomInTray } from './tray-room.ts';

type Scene = Look & Layout;

/** Takes stones from the board to the tray. Each call is one attempt; the camera judges the result. */
export class Clearer {
  /** Places that are not to be used, though the parked picture may show no stone there. */
  private avoided?: Point[];

  constructor(
    private readonly table: GomokuTable,
    private readonly cup: Cup,
  ) {}

  /** After a person has been at the table. */
  forgetTray(): void {
    this.avoided = undefined;
  }

  /** False if there is no room for the stone, or the cup cannot reach it. */
  async takeAway(scene: Scene, point: BoardPoint): Promise<boolean> {
    const { cup, table } = this;
    const { grid, onBoard } = scene;
    const place = grid.placeOf(point);
    const from = onBoard.find(({ at }) => distance(at, place) < grid.pitchMm / 2)?.at ?? place;
    const to = cup.rig.tray && (await this.roomIn(cup.rig.tray, scene));
    if (!to) return false;
    await cup.park();
    if (!(await cup.prepare(from, areaAround(grid.corners, grid.pitchMm / 2), { pressDeeper: false }))) return false;
    await table.carry(
      { at: from, purpose: `go to the stone on ${printPoint(point)}` },
      { at: to, purpose: 'carry the stone to the tray' },
    );
    return true;
  }

  /** A stone is set down only where the camera sees the tray's floor. The parked head hides a part of that. */
  private async roomIn(tray: PlayArea, scene: Scene): Promise<Point | undefined> {
    const survey = (look: Look, spot?: Point) =>
      surveyStones(this.table.call, look, this.cup.rig, { area: tray, pitchMm: scene.grid.pitchMm, spot });
    const placesIn = async (look: Look) => (await survey(look)).stones.map(({ at }) => at);
    this.avoided ??= await placesIn(
      await this.cup.aim('look under the head', asideFrom(this.cup, scene.perspective.carriage, tray)),
    );
    const inView = await placesIn(scene);
    for (let room; (room = roomInTray(tray, [...inView, ...this.avoided], diameterIn(scene)));) {
      if ((await survey(scene, room)).spot === 'bare') return room;
      this.avoided.push(room);
    }
    return undefined;
  }
}
