# What the user docs of release 0.1.0 show. Programs rely on it, so none of it may go.
commands:
  asyncapi: []
  backup: [--nats-url, --json, --profile]
  board: [--size, --bed, --stone-mm, --in-squares, --no-markers, --paper]
  bridge: [--nats-url, --log-level, --profile, --rig, --gantry-address, --camera-url, --when-taken]
  calibrate: [--nats-url, --json, --rig]
  doctor: [--profile, --rig, --gantry-address, --camera-url, --nats-url, --json]
  engine: [--level, --verbose]
  gateway: [--nats-url, --log-level, --host, --live-fps, --log-dir, --log-days, --log-mb]
  gcode: [--profile, --rig, --gantry-address, --camera-url, --nats-url]
  gomoku correct: [--nats-url, --json, --rig]
  gomoku hint: [--nats-url, --json, --rig]
  gomoku invite: [--nats-url, --json, --rig, --camera, --renew]
  gomoku join: [--nats-url, --json, --rig, --turn-ends, --in-squares, --opponent]
  gomoku lift: [--nats-url, --json, --rig]
  gomoku moved: [--nats-url, --json, --rig]
  gomoku place: [--nats-url, --json, --rig, --colour]
  gomoku refill: [--nats-url, --json, --rig]
  gomoku resign: [--nats-url, --json, --rig]
  gomoku sgf: [--nats-url, --json, --rig]
  gomoku show: [--nats-url, --json, --rig]
  gomoku take-back: [--nats-url, --json, --rig]
  gomoku: []
  hardware-bridge: [--nats-url, --log-level, --profile, --rig, --gantry-address, --camera-url, --when-taken]
  home: [--nats-url, --json, --rig, --bed-is-empty, --here]
  jog: [--nats-url, --json, --rig, --x, --y, --z, --to, --tool, --wrist]
  markers: [--sheet, --json]
  pause: [--nats-url, --json, --rig]
  planner: [--nats-url, --log-level]
  play:
    [
      --nats-url,
      --json,
      --rig,
      --id,
      --seed,
      --no-deal,
      --preset,
      --size,
      --rule,
      --colour,
      --level,
      --time-ms,
      --friend,
      --turn-ends,
      --in-squares,
      --opponent,
      --stone-mm,
      --tray-stones,
      --count,
      --drop,
    ]
  read: [--game, --size, --corners, --in-squares, --format, --json, --debug]
  replay: [--json]
  reset: [--nats-url, --json, --rig]
  restore: [--nats-url, --json, --replace, --profiles-to]
  resume: [--nats-url, --json, --rig, --no-wait]
  secret: []
  setup: []
  sim-calibration:
    [
      --nats-url,
      --log-level,
      --rig,
      --sim-firmware,
      --sim-bed,
      --sim-speed,
      --sim-missed-taps,
      --sim-lost-steps,
      --sim-backlash-mm,
      --sim-failed-picks,
      --sim-drops,
      --sim-z-slips,
      --sim-supply,
      --sim-camera-resolution,
      --sim-camera-mount,
      --sim-camera-height-mm,
      --sim-camera-tilt-deg,
      --sim-camera-roll-deg,
    ]
  simulator:
    [
      --nats-url,
      --log-level,
      --rig,
      --sim-firmware,
      --sim-bed,
      --sim-speed,
      --sim-missed-taps,
      --sim-lost-steps,
      --sim-backlash-mm,
      --sim-failed-picks,
      --sim-drops,
      --sim-z-slips,
      --sim-supply,
      --sim-camera-resolution,
      --sim-camera-mount,
      --sim-camera-height-mm,
      --sim-camera-tilt-deg,
      --sim-camera-roll-deg,
    ]
  solve:
    [
      --game,
      --size,
      --corners,
      --in-squares,
      --format,
      --json,
      --rule,
      --to-move,
      --level,
      --threats-only,
      --max-nodes,
      --time-ms,
      --overlay,
      --dot,
      --flip,
      --gcode,
      --profile,
      --grid-mm,
    ]
  solver: [--nats-url, --log-level, --ponder-ms]
  status: [--nats-url, --json]
  stop: [--nats-url, --json, --rig]
  teach: [--nats-url, --json, --rig, --object, --forget]
  up:
    [
      --log-level,
      --host,
      --live-fps,
      --log-dir,
      --log-days,
      --log-mb,
      --ponder-ms,
      --rig,
      --sim-firmware,
      --sim-bed,
      --sim-speed,
      --sim-missed-taps,
      --sim-lost-steps,
      --sim-backlash-mm,
      --sim-failed-picks,
      --sim-drops,
      --sim-z-slips,
      --sim-supply,
      --sim-camera-resolution,
      --sim-camera-mount,
      --sim-camera-height-mm,
      --sim-camera-tilt-deg,
      --sim-camera-roll-deg,
      --profile,
      --gantry-address,
      --camera-url,
      --when-taken,
      --no-simulator,
      --no-bridge,
      --no-vision,
      --no-solver,
    ]
  vision: [--nats-url, --log-level]
  watch: [--nats-url, --json, --all]
routes:
  'GET /api/frames/{id}': []
  'GET /api/frames/{id}/small.jpg': []
  'GET /api/frames/{id}/stages': ['?game', '?id', '?size', '?corners']
  'GET /api/jobs': ['?rig', '?game', '?result', '?before', '?limit']
  'GET /api/jobs/{job}': []
  'GET /api/jobs/{job}/game.sgf': []
  'GET /api/jobs/{job}/history': []
  'GET /api/jobs/{job}/recording.zip': []
  'GET /api/jobs/{job}/solution.jpg': []
  'GET /api/logs': ['?level', '?service', '?job', '?text', '?before', '?limit']
  'GET /api/logs/files': []
  'GET /api/logs/files/{name}': []
  'GET /api/rigs/{rig}/camera.jpg': []
  'GET /api/rigs/{rig}/camera.mjpg': []
  'GET /api/rigs/{rig}/markers': []
  'GET /api/rigs/{rig}/set-up': []
  'GET /api/status': []
  'GET /asyncapi.json': []
  'GET /healthz': []
  'GET /metrics': []
  'GET /openapi.json': []
  'POST /api/frames/{id}/corrections': [game, width, height, corrections]
  'POST /api/jobs/{job}/invitation': [showsCamera, renew]
  'POST /api/rigs/{rig}/calibrate': []
  'POST /api/rigs/{rig}/camera': ['?turn']
  'POST /api/rigs/{rig}/corrections': [corrections]
  'POST /api/rigs/{rig}/gomoku/actions': [type, point, content, job, after]
  'POST /api/rigs/{rig}/gomoku/hand': [type, point, colour, offsetMm, from, to, stones, ms]
  'POST /api/rigs/{rig}/gomoku/join': [link, turnEnds, inSquares, opponent]
  'POST /api/rigs/{rig}/home': [bedIsEmpty, here]
  'POST /api/rigs/{rig}/jobs': [game, id, seed, preset, gomoku, opponent, stoneMm, trayStones, sticks, supply, deal]
  'POST /api/rigs/{rig}/jog': [by, to, engage, wristDegrees]
  'POST /api/rigs/{rig}/pause': []
  'POST /api/rigs/{rig}/reset': []
  'POST /api/rigs/{rig}/resume': []
  'POST /api/rigs/{rig}/stages': ['?game', '?id', '?size', '?corners']
  'POST /api/rigs/{rig}/stop': []
  'POST /api/rigs/{rig}/teach': [what, area, colour]
  'POST /api/rigs/{rig}/touch': [pixel]
  'POST /api/rigs/{rig}/touch-markers': []
  'POST /api/solve': ['?game', '?rule', '?toMove']
  'POST /api/stages': ['?game', '?id', '?size', '?corners']
  'POST /api/sticks/plan': [scene, flip]
subjects:
  'tablehand-live.{rig}.frame': { takes: [quick], gives: [jpegBase64] }
  'tablehand-live.{rig}.offer': { takes: [turn, jpegBase64], gives: [turn] }
  'tablehand.event.{rig}.button': { takes: [], gives: [] }
  'tablehand.event.{rig}.calibration': { takes: [], gives: [done, total, residualMm] }
  'tablehand.event.{rig}.collision': { takes: [], gives: [what, at] }
  'tablehand.event.{rig}.dealt': { takes: [], gives: [game, id, seed] }
  'tablehand.event.{rig}.job.{job}.{type}': { takes: [], gives: [] }
  'tablehand.event.{rig}.motion': { takes: [], gives: [id, purpose, steps, ms, pose, position, error] }
  'tablehand.event.{rig}.status': { takes: [], gives: [rig, state, pose, position] }
  'tablehand.log.{service}.{level}': { takes: [], gives: [level, service, message] }
  'tablehand.rpc.gateway.invite': { takes: [showsCamera, renew, job], gives: [showsCamera] }
  'tablehand.rpc.gateway.join':
    {
      takes: [link, turnEnds, inSquares, opponent, rig],
      gives: [job, rig, game, state, frame, scene, clearing, path, outcome, error],
    }
  'tablehand.rpc.planner.calibrate': { takes: [rig], gives: [widthPx, heightPx, backlashMm, residualMm] }
  'tablehand.rpc.planner.correct':
    { takes: [rig, corrections], gives: [job, rig, game, state, frame, scene, clearing, path, outcome, error] }
  'tablehand.rpc.planner.gomoku.act':
    { takes: [rig, action], gives: [job, rig, game, state, frame, scene, clearing, path, outcome, error] }
  'tablehand.rpc.planner.home': { takes: [rig, bedIsEmpty, here], gives: [position] }
  'tablehand.rpc.planner.jog': { takes: [rig, by, to, engage, wristDegrees], gives: [position] }
  'tablehand.rpc.planner.locate': { takes: [rig, pixels], gives: [points] }
  'tablehand.rpc.planner.pause':
    { takes: [rig], gives: [job, rig, game, state, frame, scene, clearing, path, outcome, error] }
  'tablehand.rpc.planner.place': { takes: [rig, at, touch, positioning], gives: [rounds, looks, errorPx] }
  'tablehand.rpc.planner.play':
    { takes: [rig, game, gomoku], gives: [job, rig, game, state, frame, scene, clearing, path, outcome, error] }
  'tablehand.rpc.planner.resume':
    { takes: [rig], gives: [job, rig, game, state, frame, scene, clearing, path, outcome, error] }
  'tablehand.rpc.planner.teach': { takes: [rig, lesson], gives: [position] }
  'tablehand.rpc.rig.{rig}.capture': { takes: [], gives: [frame] }
  'tablehand.rpc.rig.{rig}.describe': { takes: [], gives: [status, geometry, games, firmware, camera, clock] }
  'tablehand.rpc.rig.{rig}.move':
    { takes: [id, lease, expiresAt, purpose, steps, game], gives: [id, purpose, steps, ms, pose, position, error] }
  'tablehand.rpc.rig.{rig}.reset': { takes: [], gives: [rig, state, pose, position] }
  'tablehand.rpc.rig.{rig}.stop': { takes: [reason], gives: [rig, state, pose, position] }
  'tablehand.rpc.rigs.stop': { takes: [reason], gives: [rig, state, pose, position] }
  'tablehand.rpc.simulator.{rig}.deal':
    { takes: [game, id, seed, preset, gomoku, opponent, stoneMm, trayStones, sticks, supply], gives: [game, id, seed] }
  'tablehand.rpc.simulator.{rig}.faults':
    {
      takes:
        [
          missedTapRate,
          lostStepRate,
          backlashMm,
          cameraBumpDeg,
          markerGlare,
          screen,
          phoneShiftMm,
          completionDialog,
          failedPickRate,
          dropRate,
          zSlipRate,
        ],
      gives:
        [
          missedTapRate,
          lostStepRate,
          backlashMm,
          cameraBumpDeg,
          markerGlare,
          screen,
          phoneShiftMm,
          completionDialog,
          failedPickRate,
          dropRate,
          zSlipRate,
        ],
    }
  'tablehand.rpc.simulator.{rig}.hand': { takes: [type, point, colour, offsetMm, from, to, stones, ms], gives: [] }
  'tablehand.rpc.simulator.{rig}.inspect':
    { takes: [], gives: [taps, missedTaps, strayTaps, collisions, head, machineMs, gomoku, sticks] }
  'tablehand.rpc.simulator.{rig}.judge': { takes: [], gives: [solved] }
  'tablehand.rpc.simulator.{rig}.touch': { takes: [pixel], gives: [] }
  'tablehand.rpc.solver.gomoku.choose':
    {
      takes: [position, moves, size, rule, level, budgetMs, maxNodes],
      gives: [move, score, depth, nodes, line, winIn, lossIn, forbidden],
    }
  'tablehand.rpc.solver.settle': { takes: [scene, budgetMs], gives: [scene] }
  'tablehand.rpc.solver.solve': { takes: [puzzle, budgetMs], gives: [decision] }
  'tablehand.rpc.solver.sticks.plan': { takes: [pile, jaws], gives: [plan] }
  'tablehand.rpc.vision.compare': { takes: [frame, previous, clear], gives: [isStill, hand] }
  'tablehand.rpc.vision.gomoku.overlay': { takes: [frame, board, advice], gives: [frame] }
  'tablehand.rpc.vision.gomoku.read': { takes: [frame, hints], gives: [board] }
  'tablehand.rpc.vision.gomoku.stones':
    { takes: [frame, area, areaMm, diameterMm, spot, expected, covered], gives: [stones, spot] }
  'tablehand.rpc.vision.markers': { takes: [frame], gives: [picture, markers] }
  'tablehand.rpc.vision.overlay': { takes: [frame, scene, decision], gives: [frame] }
  'tablehand.rpc.vision.read': { takes: [frame, hints], gives: [scene] }
  'tablehand.rpc.vision.screen': { takes: [size, before, now, touched], gives: [isInPlace, isDimmed, hasTouchTaken] }
  'tablehand.rpc.vision.stages': { takes: [frame, hints], gives: [frame, attempts, scene] }
  'tablehand.rpc.vision.sticks.overlay': { takes: [frame, pile, plan], gives: [frame] }
  'tablehand.rpc.vision.sticks.read': { takes: [frame, expected], gives: [pile] }
  'tablehand.rpc.vision.sticks.survey': { takes: [frame, area], gives: [pile] }
entries:
  queued: [game]
  running: []
  seen: [frame, scene]
  decided: [decision]
  planned: [purpose, gestures, travelMm, path]
  acted: [gestures]
  asked: [instruction, at, need]
  board-seen: [frame, board]
  set-up: [size, position]
  chosen: [analysis]
  moved: [point, by]
  taken-back: [moves, wasMisread]
  hinted: [analysis]
  corrected: [point, reads, content]
  mishap: [what, message]
  resigned: []
  friend-chose: [point]
  friend-resigned: []
  pile-seen: [frame, area, pile, plan]
  reaching: [stick, by]
  lifted: [stick, by]
  missed: [stick]
  disturbed: [sticks]
  paused: [reason, frame]
  ended: [outcome, error, frame]
codes:
  [
    bad-input,
    not-an-image,
    too-large,
    no-grid,
    unknown-game,
    occluded,
    unsure,
    no-solution,
    several-solutions,
    illegal-move,
    game-over,
    unsupported,
    table-changed,
    no-progress,
    out-of-reach,
    not-homed,
    confirm-homing,
    not-calibrated,
    no-marker,
    camera-moved,
    off-target,
    wrong-tool,
    stale-motion,
    repeated-motion,
    stopped,
    gantry-fault,
    camera-fault,
    rig-busy,
    paused,
    interrupted,
    superseded,
    not-found,
    forbidden,
    not-signed-in,
    too-many,
    invalid-message,
    invalid-config,
    missing-software,
    no-broker,
    unavailable,
    timeout,
    cancelled,
    internal,
  ]
