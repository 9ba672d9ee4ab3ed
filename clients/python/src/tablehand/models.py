"""The lab's messages. scripts/reference writes this file from their schemas."""

# fmt: off
from typing import Any, Literal

from ._model import Model, Question

__all__ = [
    "GOMOKU_MOVE",
    "GOMOKU_READ",
    "PUZZLES_MOVE",
    "PUZZLES_READ",
    "PUZZLES_SOLVE",
    "STICKS_LIFT",
    "STICKS_READ",
    "Asked",
    "Closing",
    "Duel",
    "Entrant",
    "Event",
    "Frame",
    "GameList",
    "GameListing",
    "GomokuMoveAnswer",
    "GomokuMoveRequest",
    "GomokuReadAnswer",
    "GomokuReadRequest",
    "Grip",
    "Job",
    "Joined",
    "LabOverview",
    "Located",
    "MotionResult",
    "PictureSize",
    "Player",
    "Problem",
    "PuzzlesMoveAnswer",
    "PuzzlesMoveRequest",
    "PuzzlesReadAnswer",
    "PuzzlesReadRequest",
    "PuzzlesSolveAnswer",
    "PuzzlesSolveRequest",
    "Queue",
    "Refused",
    "Remedy",
    "RigOverview",
    "RigStatus",
    "Standing",
    "SticksLiftAnswer",
    "SticksLiftRequest",
    "SticksReadAnswer",
    "SticksReadRequest",
    "Surface",
    "TableView",
    "Ticket",
    "TimeControl",
    "Touch",
    "Tournament",
    "TournamentGame",
    "TournamentList",
    "TournamentSummary",
]


class Remedy(Model):
    action: str
    """One of the known remedies; a later release may add more."""
    of: str | None = None
    """The axes, the tool or the game that the action is for."""


class Frame(Model):
    """The picture, if it is stored."""
    id: str
    taken_at: str


class ProblemDoubt(Model):
    """What a person needs to correct a refused reading."""
    game: str
    frame: Frame | None = None
    """The picture, if it is stored."""


class Problem(Model):
    code: str
    message: str
    remedy: list[Remedy] | None = None
    """What to do, in order."""
    doubt: ProblemDoubt | None = None
    """What a person needs to correct a refused reading."""


class PictureSize(Model):
    width_px: int
    height_px: int


class Event(Model):
    time: str | None = None
    from_: str | None = None
    """The sending service."""
    rig: str | None = None
    job: str | None = None
    data: Any = None
    subject: str
    text: str | None = None
    """The entry in its game's words, if that has any for it."""
    quiet: Literal[True] | None = None
    """It would bury the others in a job's story."""


class TimeControl(Model):
    total_ms: int
    """What each side has for the whole game."""
    increment_ms: int
    """Added after each move that came in time."""


class Player(Model):
    owner: str | None = None
    """Absent in a lab without accounts."""
    program: str | None = None
    name: str
    """Any text."""
    level: int | None = None
    """In place of a program: the lab's engine, at this level."""


class DuelForfeit(Model):
    seat: int
    """0 for the player who begins."""
    player: str
    reason: Problem


class Duel(Model):
    clock: TimeControl
    patience_s: int
    """How long a program may be away in one game."""
    players: tuple[Player, Player]
    tournament: str | None = None
    left_ms: tuple[float, float]
    away_ms: tuple[float, float]
    forfeit: DuelForfeit | None = None


class JobPrograms(Model):
    """Programs of the job's owner, by the names under which they join."""
    solver: str | None = None
    """The program that decides what to do."""
    reader: str | None = None
    """The program that says what a picture shows."""
    answer_ms: int
    """The time for each answer."""


class JobRequestFixesItem(Model):
    point: str
    content: Literal["black", "white", "empty"] | str
    """What belongs there."""


class JobRequest(Model):
    """What a waiting job asks of a person."""
    instruction: str
    """What a person should do next."""
    at: tuple[float, float] | None = None
    """Where, in the pixels of the job's latest picture."""
    need: str | None = None
    """The kind of request: clear-view in every game, or one of the game's own."""
    fixes: list[JobRequestFixesItem] | None = None
    """In Gomoku, the points to attend to."""


class JobSceneAlternativesItem(Model):
    game: Literal["unruly", "lightup", "fifteen", "galaxies", "keen", "loopy", "pearl", "range", "tents", "solo", "blackbox", "bridges", "cube", "dominosa", "filling", "flip", "flood", "guess", "inertia", "magnets", "map", "mines", "mosaic", "net", "netslide", "palisade", "pattern", "pegs", "rect", "samegame", "signpost", "singles", "sixteen", "slant", "towers", "tracks", "twiddle", "undead", "unequal", "untangle"] | str
    id: str
    """The game ID of the given clues, as the puzzle app accepts it."""
    marks: list[str] | None = None
    """What a player has entered, by rows, in the game's letters; a dot is nothing."""
    cost: float
    """How much less likely it is than the best reading, as a natural logarithm."""
    cells: list[tuple[float, float]]
    """Where it differs from the best reading."""


class JobSceneQuestionsItem(Model):
    at: tuple[float, float]
    """In grid units: the middle of a cell, an edge or a dot, or where a clue in the margin stands."""
    layer: Literal["clue", "mark"] | str
    """Whether it is the puzzle's own, or a player's."""
    options: list[str]
    """Likeliest first; a dot is nothing."""


class JobScene(Model):
    game: Literal["unruly", "lightup", "fifteen", "galaxies", "keen", "loopy", "pearl", "range", "tents", "solo", "blackbox", "bridges", "cube", "dominosa", "filling", "flip", "flood", "guess", "inertia", "magnets", "map", "mines", "mosaic", "net", "netslide", "palisade", "pattern", "pegs", "rect", "samegame", "signpost", "singles", "sixteen", "slant", "towers", "tracks", "twiddle", "undead", "unequal", "untangle"] | str
    id: str
    """The game ID of the given clues, as the puzzle app accepts it."""
    marks: list[str] | None = None
    """What a player has entered, by rows, in the game's letters; a dot is nothing."""
    width: int
    height: int
    corners: tuple[tuple[float, float], tuple[float, float], tuple[float, float], tuple[float, float]]
    """Pixels after EXIF rotation, clockwise from the top left."""
    picture: PictureSize
    confidence: float
    """Of the least certain cell."""
    keys: dict[str, tuple[float, float]] | None = None
    """The app's keypad, in grid units, if it is in view."""
    alternatives: list[JobSceneAlternativesItem] | None = None
    """Likeliest first."""
    doubtful: list[tuple[float, float]] | None = None
    """The cells that could be read otherwise, most doubtful first."""
    questions: list[JobSceneQuestionsItem] | None = None
    """The same, with what each may be."""
    notes: list[str] | None = None
    """What the reading takes for granted, since no picture shows it."""
    is_guess: bool | None = None
    """Other puzzles look the same, so only the rules can confirm the game."""


class JobMatchStart(Model):
    """What the robot makes the board show, before the game."""
    black: list[str]
    white: list[str]
    to_move: Literal["black", "white"] | str
    size: int


class JobMatchPosition(Model):
    """What lay on the board at the start; absent until it has been seen."""
    black: list[str]
    white: list[str]
    to_move: Literal["black", "white"] | str


class JobMatchBoard(Model):
    """As last seen."""
    game: Literal["gomoku"]
    size: int
    corners: tuple[tuple[float, float], tuple[float, float], tuple[float, float], tuple[float, float]]
    """The outermost playing points, in pixels after EXIF rotation, clockwise from the top left."""
    rows: list[str]
    """X is black, and O white. The first runs from the first corner to the second."""
    confidences: list[list[float]]
    """Of each point, in the order of `rows`."""
    confidence: float
    """Of the least certain point."""
    hidden: list[str] | None = None
    """Covered points. They are given as empty, with a confidence of 0."""
    in_squares: bool | None = None
    """Whether the stones lie inside the squares."""
    picture: PictureSize


class JobMatchAssessment(Model):
    """The engine's, behind the robot's latest move."""
    move: str
    score: int
    """For the side to move: 200 times the log-odds of a win, or ±(30000 - plies) when proved."""
    depth: int
    nodes: int
    line: list[str]
    """The expected play, from `move` on."""
    win_in: int | None
    """The most plies to our five, when a win is proved."""
    loss_in: int | None
    """The most plies to the opponent's five, when a loss is proved."""
    forbidden: list[str] | None = None
    """Under Renju, black's forbidden points."""


class JobMatchCorrectionsItem(Model):
    point: str
    reads: Literal["black", "white", "empty"] | str
    content: Literal["black", "white", "empty"] | str
    """Holds for as long as the camera reads the point as `reads`."""


class JobMatch(Model):
    """In Gomoku, the game so far."""
    colour: Literal["black", "white"] | str
    """The robot's. An opening is begun by black, and may swap them."""
    rule: Literal["freestyle", "standard", "renju"] | str
    opening: Literal["swap2", "swap"] | str | None = None
    """The opening rule; none if absent."""
    level: Literal["beginner", "novice", "learner", "casual", "keen", "club", "strong", "expert", "master", "champion", "full", "adaptive"] | str | int
    think_ms: int
    size: int | None = None
    """Found by camera if absent."""
    in_squares: bool | None = None
    """Whether stones lie inside the squares, and not on the crossings."""
    turn_ends: Literal["still", "button"] | str
    """Whether a person's move counts once the picture is still, or only on the button."""
    friend: bool | None = None
    """Whether a friend chooses the robot's moves, in place of the engine."""
    start: JobMatchStart | None = None
    """What the robot makes the board show, before the game."""
    tidy: bool | None = None
    """Whether to take every stone off the board, in place of a game."""
    position: JobMatchPosition | None = None
    """What lay on the board at the start; absent until it has been seen."""
    moves: list[str]
    """Played since, in turn."""
    board: JobMatchBoard | None = None
    """As last seen."""
    assessment: JobMatchAssessment | None = None
    """The engine's, behind the robot's latest move."""
    chosen: str | None = None
    """The robot's move, until the camera has seen its stone there."""
    planned: list[str] | None = None
    """In an opening, the robot's stones after `chosen`."""
    choices: list[Literal["black", "white", "two-more"] | str] | None = None
    """Those of the opening, in order."""
    first_colour: Literal["black", "white"] | str | None = None
    """Under an opening rule, the robot's colour at the start."""
    hint: JobMatchAssessment | None = None
    """For the person, until the next move."""
    corrections: list[JobMatchCorrectionsItem]
    is_taking_back: bool | None = None
    """Until the stones are off the board, none of them is a new move."""
    resigned: bool
    friend_resigned: bool | None = None


class JobClearingPileSticksItem(Model):
    id: int
    a: tuple[float, float]
    """One end, in pixels after EXIF rotation."""
    b: tuple[float, float]
    width_px: float
    colour: str


class JobClearingPileCrossingsItem(Model):
    top: int
    bottom: int
    confidence: float
    """The chance that it is this way up; 0.5 is a toss-up."""


class JobClearingPile(Model):
    """As last seen, in the pixels of the job's frame."""
    game: Literal["sticks"]
    sticks: list[JobClearingPileSticksItem]
    crossings: list[JobClearingPileCrossingsItem]
    """One for each pair of sticks that overlap."""
    confidence: float
    """How fully the sticks account for what lies on the table, and how sharp they are."""
    picture: PictureSize


class JobClearingPlanLiftsItem(Model):
    stick: int
    difficulty: float
    """At its turn, from clearance, load and doubt; 0 is a stick alone on the table."""
    grip: tuple[float, float]
    """Where the jaws have room, as near the balance point as can be."""
    jaw_height: float
    """Where the jaws stop above the table, in widths of a stick."""
    under: list[int]
    """The sticks that still lie on it; none unless it is interwoven."""
    moves: list[int]
    """The sticks that are expected to move."""


class JobClearingPlan(Model):
    order: list[int]
    """Every stick, the first to lift first."""
    lifts: list[JobClearingPlanLiftsItem]
    """In that order."""
    load_imparting: list[int]
    """Free sticks that hold another down, so that lifting them now lets it tilt or roll."""
    interwoven: list[list[int]]
    """Groups that lie on each other in a ring, the way in first."""
    cut_short: Literal["order", "ratings"] | str | None = None
    """The time ran out: the order is the best so far, and with `ratings` some lifts are rated only roughly."""


class JobClearing(Model):
    """In pick-up sticks, the pile and the tally so far."""
    pile: JobClearingPile | None = None
    """As last seen, in the pixels of the job's frame."""
    plan: JobClearingPlan | None = None
    next: int | None = None
    """The stick that is being lifted, until the camera has seen what became of it."""
    moved: list[int]
    """The sticks that the latest lift moved."""
    last_id: int
    """The highest id that a stick has had."""
    lifted: int
    misses: int
    disturbances: int
    """The lifts after which the camera saw another stick elsewhere."""


class MotionResult(Model):
    is_done: bool
    """False if a hand, or a pause, broke it off. Look, and then ask for the rest as a new step."""
    made: int | None = None
    """Of touches: how many were made."""


class JobLoanLast(Model):
    """The latest step. It has no result while it is under way, or if it was broken off."""
    step: int
    digest: str
    """Of the request, to tell a repeat of it from another with the same number."""
    purpose: str
    result: MotionResult | None = None


class JobLoan(Model):
    """Of a borrowed table."""
    set_up_for: str | None = None
    """The game whose tool and simulated table are wanted; else the rig's main tool."""
    quiet_s: int
    """The job ends when its owner has asked nothing for so long."""
    entries: int
    """How many looks, steps, notes and requests the journal holds."""
    steps: int
    """How many were begun."""
    last: JobLoanLast | None = None
    """The latest step. It has no result while it is under way, or if it was broken off."""


class Job(Model):
    job: str
    rig: str
    game: str
    owner: str | None = None
    """The account that began the job."""
    label: str | None = None
    """What its owner calls the job."""
    programs: JobPrograms | None = None
    """Programs of the job's owner, by the names under which they join."""
    duel: Duel | None = None
    """In a game between two programs: who they are, and their clocks."""
    state: Literal["queued", "running", "waiting", "paused", "ended"] | str
    started_at: str
    updated_at: str
    frame: Frame | None = None
    """The latest key frame."""
    request: JobRequest | None = None
    """What a waiting job asks of a person."""
    gestures_made: int
    gestures_left: int
    outcome: Literal["solved", "won", "lost", "drawn", "cleared", "done", "failed", "stopped"] | str | None = None
    """`won` and `lost` are for the side that the robot plays, which may be a friend's; in a duel, for its first player."""
    rival: Literal["robot", "friend", "duel"] | str | None = None
    """In a game for two, who played against the person at the table; in a duel, no person plays."""
    error: Problem | None = None
    """Why the job is paused, or why it did not end well."""
    preset: str | None = None
    """The app's parameters. They tell what no picture shows, such as the number of mines in 9x9n10."""
    scene: JobScene | None = None
    path: list[tuple[float, float]] | None = None
    """Where the stylus is yet to touch, in grid units: one point for each touch, in order."""
    match: JobMatch | None = None
    """In Gomoku, the game so far."""
    clearing: JobClearing | None = None
    """In pick-up sticks, the pile and the tally so far."""
    loan: JobLoan | None = None
    """Of a borrowed table."""


class Ticket(Model):
    job: str
    rig: str
    game: str
    owner: str | None = None
    """The account that began the job."""
    label: str | None = None
    """What its owner calls the job."""
    outcome: Literal["solved", "won", "lost", "drawn", "cleared", "done", "failed", "stopped"] | str | None = None
    """`won` and `lost` are for the side that the robot plays, which may be a friend's; in a duel, for its first player."""
    state: Literal["waiting", "called", "running", "ended"] | str
    """A job is called when its turn has come on a real table, until that table is ready."""
    limit_s: int
    queued_at: str
    started_at: str | None = None
    """Absent if it never had the rig."""
    ends_by: str | None = None
    """When its limit runs out."""
    ended_at: str | None = None
    error: Problem | None = None
    """Why it did not end well."""
    place: int | None = None
    """1 for the job that is next."""
    wait_ms: int | None = None
    """An estimate, from how long the latest jobs on this rig took."""


class Queue(Model):
    rig: str
    running: Ticket | None = None
    """The job that has the rig, if it has a time limit."""
    waiting: list[Ticket]
    """In the order in which they will start, unless other owners join."""
    length: int
    """How many jobs wait."""
    ended: list[Ticket]
    """The last few, newest first."""
    hold_up: Problem | None = None
    """Why the next job cannot start, other than that a job is running."""
    limit_s: int
    """The lab's time limit. Only a teacher may ask for more."""


class RigStatusPose(Model):
    """The last place of rest; absent until every axis is homed."""
    x_mm: float
    y_mm: float
    z_mm: float


class RigStatusPosition(Model):
    """The same, for those axes that are homed."""
    x_mm: float | None = None
    y_mm: float | None = None
    z_mm: float | None = None


class RigStatusPendingStop(Model):
    """A stop that holds until a reset, though the machine is not known to be at rest."""
    reason: str
    error: Problem | None = None
    """Absent while the machine may yet confirm it."""


class RigStatus(Model):
    rig: str
    state: Literal["offline", "idle", "moving", "stopped"] | str
    """It is stopped only once it is known to be at rest."""
    pose: RigStatusPose | None = None
    """The last place of rest; absent until every axis is homed."""
    position: RigStatusPosition | None = None
    """The same, for those axes that are homed."""
    detail: str | None = None
    """Why the rig is offline or stopped."""
    pending_stop: RigStatusPendingStop | None = None
    """A stop that holds until a reset, though the machine is not known to be at rest."""
    is_in_use: bool | None = None
    """Whether it is offline because its printer is printing, or hot."""


class RigOverviewQueue(Model):
    """While any job waits for the rig."""
    length: int
    next: Ticket


class RigOverview(Model):
    rig: str
    state: Literal["offline", "idle", "moving", "stopped"] | str
    """It is stopped only once it is known to be at rest."""
    pose: RigStatusPose | None = None
    """The last place of rest; absent until every axis is homed."""
    position: RigStatusPosition | None = None
    """The same, for those axes that are homed."""
    detail: str | None = None
    """Why the rig is offline or stopped."""
    pending_stop: RigStatusPendingStop | None = None
    """A stop that holds until a reset, though the machine is not known to be at rest."""
    is_in_use: bool | None = None
    """Whether it is offline because its printer is printing, or hot."""
    simulated: bool
    manual: bool
    """Whether a person makes the moves."""
    games: list[str]
    """Those that it can play."""
    camera: str | None = None
    """The camera's driver."""
    job: Job | None = None
    queue: RigOverviewQueue | None = None
    """While any job waits for the rig."""


class LabOverviewServicesItemDisk(Model):
    """The disk that holds the jobs, if a planner can see it."""
    state: Literal["ok", "low", "full"] | str
    """While it is full, no job begins."""
    free_bytes: float
    reserve_bytes: float
    """With less free than this, it counts as full."""


class LabOverviewServicesItemFaultsItem(Model):
    """Something that has broken, for as long as it is not mended."""
    part: Literal["camera", "gantry", "bridge", "calibration", "service", "broker"] | str
    rig: str | None = None
    service: str | None = None
    message: str


class LabOverviewServicesItem(Model):
    service: str
    instance: str
    rig: str | None = None
    started_at: str
    problem: str | None = None
    """Why it is not ready; absent when it is."""
    disk: LabOverviewServicesItemDisk | None = None
    """The disk that holds the jobs, if a planner can see it."""
    faults: list[LabOverviewServicesItemFaultsItem] | None = None


class LabOverview(Model):
    ready: bool
    problems: list[str]
    services: list[LabOverviewServicesItem]
    disk: LabOverviewServicesItemDisk | None = None
    """The disk that holds the jobs, if a planner can see it."""
    rigs: list[RigOverview]
    faults: list[LabOverviewServicesItemFaultsItem]


class GameListingDuel(Model):
    """If the lab holds tournaments of it: what can be chosen, and how many levels its engine has."""
    settings: dict[str, Any]
    levels: int


class GameListing(Model):
    name: str
    title: str
    family: str
    """The plug-in that it belongs to; for a game that stands alone, its own name."""
    tool: str
    is_for_two: bool
    """Whether a job takes an `opponent`."""
    settings: dict[str, Any]
    """The JSON Schema of the fields that it adds to the request for a job."""
    deal: dict[str, Any]
    """The same, of those that apply only to a simulated table."""
    duel: GameListingDuel | None = None
    """If the lab holds tournaments of it: what can be chosen, and how many levels its engine has."""


class GameList(Model):
    games: list[GameListing]


class Joined(Model):
    """The first message. Jobs can now ask the program."""
    owner: str | None = None
    """Absent in a lab without accounts."""
    program: str
    type: Literal["joined"]


class Asked(Model):
    id: str
    """The answer repeats it."""
    kind: str
    """Says what `request` holds, and what the answer must."""
    job: str
    game: str
    time_ms: int
    """What is left for the answer."""
    request: Any
    type: Literal["question"]


class Refused(Model):
    """An answer was late, malformed or against the rules. The program stays joined."""
    type: Literal["refused"]
    id: str | None = None
    error: Problem


class Closing(Model):
    """The last message. Joining again will not help."""
    type: Literal["closing"]
    error: Problem


class Entrant(Model):
    owner: str | None = None
    """Absent in a lab without accounts."""
    program: str | None = None
    name: str
    """Any text."""
    level: int | None = None
    """In place of a program: the lab's engine, at this level."""
    is_joined: bool
    """Whether it could play now."""


class Standing(Model):
    rank: int
    """By points. Those who have as many share it."""
    name: str
    """Any text."""
    points: float
    played: int
    won: int
    drawn: int
    lost: int
    forfeited: int
    """Of the games lost."""
    rating: int
    """Elo, from the games that were begun; 1500 is average."""
    margin: int
    """Half of a 95 % interval of the rating."""


class TournamentGame(Model):
    players: tuple[int, int]
    """Places in `entrants`. The first begins."""
    state: Literal["waiting", "playing", "ended"] | str
    job: str | None = None
    """Absent if it has not begun, or a program never came."""
    points: tuple[float, float] | None = None
    """1 for a win, 0.5 for a draw."""
    forfeit: str | None = None
    """Why whoever has 0 points lost: no-program, slow-program or bad-answer."""


class Tournament(Model):
    clock: TimeControl
    patience_s: int
    """How long a program may be away in one game."""
    tournament: str
    """Its name."""
    game: str
    settings: dict[str, Any]
    """Those that the game's listing has under `duel`."""
    meetings: int
    """How often each pair plays. They take turns to begin."""
    rig: str | None = None
    """Its games go through the queue of this rig. If absent, they are on virtual boards."""
    owner: str | None = None
    """The account that made it."""
    created_at: str
    state: Literal["open", "running", "paused", "ended"] | str
    """Programs enter while it is open."""
    hold_up: Problem | None = None
    """Why it has paused by itself, or what it waits for."""
    entrants: list[Entrant]
    standings: list[Standing]
    """The best first."""
    games: list[TournamentGame]
    """Empty until it starts."""


class TournamentSummary(Model):
    clock: TimeControl
    patience_s: int
    """How long a program may be away in one game."""
    tournament: str
    """Its name."""
    game: str
    settings: dict[str, Any]
    """Those that the game's listing has under `duel`."""
    meetings: int
    """How often each pair plays. They take turns to begin."""
    rig: str | None = None
    """Its games go through the queue of this rig. If absent, they are on virtual boards."""
    owner: str | None = None
    """The account that made it."""
    created_at: str
    state: Literal["open", "running", "paused", "ended"] | str
    """Programs enter while it is open."""
    hold_up: Problem | None = None
    """Why it has paused by itself, or what it waits for."""
    entrants: int
    games: int
    played: int


class TournamentList(Model):
    tournaments: list[TournamentSummary]
    """Newest first."""


class TableViewArea(Model):
    """Where the tool may go. X runs to the right, and Y to the back."""
    x_mm: tuple[float, float]
    y_mm: tuple[float, float]


class TableView(Model):
    frame: Frame
    """Its picture is at /api/frames/{id}."""
    picture: PictureSize
    area: TableViewArea
    """Where the tool may go. X runs to the right, and Y to the back."""
    tool: Literal["stylus", "suction", "gripper"] | str | None = None
    """Absent on a rig with no gantry, where a person is asked to act."""


class Located(Model):
    points: list[tuple[float, float]]
    pixels: list[tuple[float, float]]


class Surface(Model):
    """A rectangle with units of its own. Without one, points are millimetres of the table."""
    width: float
    height: float
    corners: tuple[tuple[float, float], tuple[float, float], tuple[float, float], tuple[float, float]]
    """In millimetres. (0, 0) is the first, and (width, height) the third."""


class Touch(Model):
    at: tuple[float, float]
    taps: int | None = None
    """One by default."""
    is_long: bool | None = None
    """Whether the first is a long press."""
    to: tuple[float, float] | None = None
    """Makes the first a drag, in a straight line to here."""
    purpose: str | None = None
    """As one would tell a person: \"tap the top left cell\"."""


class Grip(Model):
    at: tuple[float, float]
    z_mm: float | None = None
    """The tool's touch height by default, and never lower."""
    degrees: float | None = None
    """For a wrist: anticlockwise from the X axis."""
    purpose: str | None = None


class GomokuMoveRequest(Model):
    size: int
    rule: Literal["freestyle", "standard", "renju"] | str
    colour: Literal["black", "white"] | str
    """Yours."""
    rows: list[str]
    """The board from the top: X is black, O white, and a dot empty."""
    legal: list[str]
    """Every point that you may play."""
    position: JobMatchPosition | None = None
    """What lay on the board before `moves`, which then begin with its `toMove`."""
    moves: list[str]
    """Black first. A point is a column letter from a, and a row from 1 at the bottom."""
    budget_ms: int
    """How long the game would like you to think."""
    clock_ms: int | None = None
    """In a game with clocks, what you have left for all your moves."""


class GomokuMoveAnswer(Model):
    move: str


class GomokuReadRequest(Model):
    frame: Frame
    size: int
    corners: tuple[tuple[float, float], tuple[float, float], tuple[float, float], tuple[float, float]]
    """The outermost playing points, in pixels, clockwise from the top left."""


class GomokuReadAnswer(Model):
    rows: list[str]
    """X is black, and O white. The first runs from the first corner to the second."""


class PuzzlesMoveRequest(Model):
    id: str
    """The game ID of the given clues, as the puzzle app accepts it."""
    marks: list[str] | None = None
    """What a player has entered, by rows, in the game's letters; a dot is nothing."""
    width: int
    height: int


class PuzzlesMoveAnswerGestureTap(Model):
    type: Literal["tap"]
    x: float
    y: float


class PuzzlesMoveAnswerGestureLongPress(Model):
    type: Literal["long-press"]
    x: float
    y: float


class PuzzlesMoveAnswerGestureDrag(Model):
    type: Literal["drag"]
    path: list[tuple[float, float]]


class PuzzlesMoveAnswer(Model):
    gesture: PuzzlesMoveAnswerGestureTap | PuzzlesMoveAnswerGestureLongPress | PuzzlesMoveAnswerGestureDrag
    """In grid units: (0, 0) is the grid's top left corner, and a cell is 1 wide."""


class PuzzlesReadRequest(Model):
    width: int
    height: int
    corners: tuple[tuple[float, float], tuple[float, float], tuple[float, float], tuple[float, float]]
    """Pixels after EXIF rotation, clockwise from the top left."""
    frame: Frame


class PuzzlesReadAnswer(Model):
    id: str
    """The game ID of the given clues, as the puzzle app accepts it."""
    marks: list[str] | None = None
    """What a player has entered, by rows, in the game's letters; a dot is nothing."""


PuzzlesSolveRequest = PuzzlesMoveRequest


class PuzzlesSolveAnswer(Model):
    solution: list[str]
    """Every cell, by rows, in the game's letters."""


class SticksLiftRequest(Model):
    sticks: list[JobClearingPileSticksItem]
    """On a rig with a gripper, as seen from straight above, in millimetres."""
    crossings: list[JobClearingPileCrossingsItem]
    legal: list[int]
    """Those that nothing lies on or, failing that, the ways into a ring."""


class SticksLiftAnswer(Model):
    stick: int


class SticksReadRequest(Model):
    frame: Frame
    area: tuple[tuple[float, float], tuple[float, float], tuple[float, float], tuple[float, float]] | None = None
    """The corners of the mat, in pixels."""


class SticksReadAnswerSticksItem(Model):
    id: int
    a: tuple[float, float]
    b: tuple[float, float]


class SticksReadAnswerCrossingsItem(Model):
    top: int
    bottom: int


class SticksReadAnswer(Model):
    sticks: list[SticksReadAnswerSticksItem]
    crossings: list[SticksReadAnswerCrossingsItem]


GOMOKU_MOVE = Question("gomoku.move", GomokuMoveRequest, GomokuMoveAnswer)
"""Choose a move."""


GOMOKU_READ = Question("gomoku.read", GomokuReadRequest, GomokuReadAnswer)
"""Say what lies on the board that the lab has found in a picture."""


PUZZLES_MOVE = Question("puzzles.move", PuzzlesMoveRequest, PuzzlesMoveAnswer)
"""Make the next move in a puzzle of moves, or one with hidden parts."""


PUZZLES_READ = Question("puzzles.read", PuzzlesReadRequest, PuzzlesReadAnswer)
"""Read the puzzle that the lab has found in a picture."""


PUZZLES_SOLVE = Question("puzzles.solve", PuzzlesSolveRequest, PuzzlesSolveAnswer)
"""Solve a puzzle that has one solution."""


STICKS_LIFT = Question("sticks.lift", SticksLiftRequest, SticksLiftAnswer)
"""Choose the stick to lift next."""


STICKS_READ = Question("sticks.read", SticksReadRequest, SticksReadAnswer)
"""Find the sticks in a picture, and which lies on which."""
