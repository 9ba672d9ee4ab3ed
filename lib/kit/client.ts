// For a program outside the lab, which reaches it over HTTP and WebSockets.
export type { Job } from '../../contracts/jobs/job.ts';
export type { Queue, Ticket } from '../../contracts/jobs/queue.ts';
export type { BusEvent } from '../../contracts/lab/events.ts';
export type { LabOverview } from '../../contracts/lab/operator.ts';
export type { Point } from '../../contracts/messages/geometry.ts';
export type { ProgramQuestion, QuestionKind } from '../../contracts/programs/program.ts';
export type { MotionResult, TableView } from '../../contracts/programs/table.ts';
export type { Standing, Tournament } from '../../contracts/tournaments/tournament.ts';
export { Lab, type PlaySettings, type TournamentSettings } from '../client/client.ts';
export { LabError } from '../client/gateway.ts';
export type { Answering } from '../client/program.ts';
export type { BorrowedTable, Grip, Surface, Touch } from '../client/table.ts';
