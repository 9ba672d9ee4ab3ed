# The lab, with a simulated rig until you connect a machine, and its console on http://localhost:8080. The services start in any order.
name: tablehand

x-environment: &environment
  TABLEHAND_NATS_URL: nats://nats:4222
  TABLEHAND_SECRETS_DIR: /run/tablehand
  TABLEHAND_HEALTH_PORT: 9090
  TABLEHAND_LOG_LEVEL: ${TABLEHAND_LOG_LEVEL:-}
  TABLEHAND_GAMES: ${TABLEHAND_GAMES:-}

# For a game of your own: TABLEHAND_GAMES_DIR=~/my-games TABLEHAND_GAMES=/games/NAME docker compose up
x-games: &games ${TABLEHAND_GAMES_DIR:-./examples}:/games:ro

# TABLEHAND_TLS=./FOLDER is a folder with your cert.pem and key.pem; "on" and "off" are volumes.
x-tls: &tls ${TABLEHAND_TLS:-off}:/run/tablehand/tls:ro

x-health: &health
  interval: 3s
  timeout: 3s
  retries: 5
  start_period: 90s

x-logging: &logging { driver: json-file, options: { max-size: 10m, max-file: '3' } }

x-service: &service
  image: tablehand:local # built once, by the gateway's entry
  pull_policy: never
  init: true
  restart: unless-stopped
  logging: *logging
  cap_drop: [ALL]
  environment: *environment
  volumes: [*games, 'operator-secrets:/run/tablehand/operator:ro']
  healthcheck: { <<: *health, test: [CMD, healthcheck] }

services:
  nats:
    image: nats:2.10-alpine
    entrypoint: [sh, /etc/tablehand/nats-start]
    command: [--http_port, '8222']
    environment:
      TABLEHAND_NATS_HOST: ${TABLEHAND_NATS_HOST:-127.0.0.1}
      TABLEHAND_NATS_ANONYMOUS: ${TABLEHAND_NATS_ANONYMOUS:-}
      TABLEHAND_TLS: ${TABLEHAND_TLS:-}
    restart: unless-stopped
    logging: *logging
    ports: ['${TABLEHAND_NATS_HOST:-127.0.0.1}:${TABLEHAND_NATS_PORT:-4222}:4222']
    volumes:
      - ./infra:/etc/tablehand:ro
      - nats-data:/data
      - planner-secrets:/run/tablehand/planner
      - operator-secrets:/run/tablehand/operator
      - worker-secrets:/run/tablehand/worker
      - monitor-secrets:/run/tablehand/monitor
      - metrics-secrets:/run/tablehand/metrics
      - broker-accounts:/run/tablehand/accounts
      - *tls
    healthcheck: { <<: *health, test: [CMD, wget, -q, --spider, 'http://127.0.0.1:8222/healthz'] }

  # Ends at once. If another program has the console's port, it says so and names a free one.
  # With TABLEHAND_TLS=on it also signs the lab's certificate.
  port-check:
    image: tablehand:local
    pull_policy: never
    network_mode: host
    cap_drop: [ALL]
    entrypoint: [node, dist/services/cli/up/compose-port.js]
    volumes: ['on:/run/tablehand/tls']
    environment:
      TABLEHAND_TLS: ${TABLEHAND_TLS:-}
      TABLEHAND_HOST_NAMES: ${TABLEHAND_HOST_NAMES:-}
      TABLEHAND_HOST: ${TABLEHAND_HOST:-127.0.0.1}
      TABLEHAND_PORT: ${TABLEHAND_PORT:-8080}
      TABLEHAND_GUEST_PORT: ${TABLEHAND_GUEST_PORT:-8090}

  gateway:
    <<: *service
    depends_on: { port-check: { condition: service_completed_successfully } }
    build: { context: ., dockerfile: infra/Dockerfile }
    command: [gateway]
    ports:
      - '${TABLEHAND_HOST:-127.0.0.1}:${TABLEHAND_PORT:-8080}:8080'
      - '${TABLEHAND_GUEST_HOST:-127.0.0.1}:${TABLEHAND_GUEST_PORT:-8090}:8090'
    volumes:
      - *games
      - logs:/var/log/tablehand
      # For "tablehand secret".
      - operator-secrets:/run/tablehand/operator:ro
      - worker-secrets:/run/tablehand/worker:ro
      - monitor-secrets:/run/tablehand/monitor:ro
      - metrics-secrets:/run/tablehand/metrics:ro
      - broker-accounts:/run/tablehand/accounts
      - *tls
    environment:
      <<: *environment
      TABLEHAND_TLS: ${TABLEHAND_TLS:-}
      TABLEHAND_TLS_DIR: /run/tablehand/tls
      TABLEHAND_LOG_DIR: /var/log/tablehand
      TABLEHAND_HOST: 0.0.0.0
      TABLEHAND_PUBLISHED_ON: ${TABLEHAND_HOST:-127.0.0.1}
      TABLEHAND_GUEST_HOST: 0.0.0.0
      TABLEHAND_GUEST_URL: ${TABLEHAND_GUEST_URL:-http://localhost:${TABLEHAND_GUEST_PORT:-8090}}
      TABLEHAND_HOST_NAMES: gateway,${TABLEHAND_HOST_NAMES:-}

  vision: { <<: *service, command: [vision], volumes: [*games, 'worker-secrets:/run/tablehand/worker:ro'] }
  solver: { <<: *service, command: [solver], volumes: [*games, 'worker-secrets:/run/tablehand/worker:ro'] }

  planner:
    <<: *service
    command: [planner]
    # The broker's volume, only to see how much room its disk has left.
    volumes: [*games, 'planner-secrets:/run/tablehand/planner:ro', 'nats-data:/var/lib/nats:ro']
    environment:
      {
        <<: *environment,
        TABLEHAND_DATA_DIR: /var/lib/nats,
        TABLEHAND_DISK_RESERVE_MB: '${TABLEHAND_DISK_RESERVE_MB:-}',
        TABLEHAND_JOB_LIMIT_S: '${TABLEHAND_JOB_LIMIT_S:-}',
        TABLEHAND_QUEUE_PATIENCE_S: '${TABLEHAND_QUEUE_PATIENCE_S:-}',
      }

  hardware-bridge:
    <<: *service
    command: [hardware-bridge]
    environment:
      <<: *environment
      TABLEHAND_PROFILE: simulator-${TABLEHAND_SIM_BED:-still}-bed
      TABLEHAND_GANTRY_ADDRESS: tcp://simulator:2323
      TABLEHAND_CAMERA_URL: http://simulator:8081/snapshot.jpg
      # For "tablehand connect", so that no machine needs a change to this file.
      TABLEHAND_RIGS_DIR: /var/lib/tablehand/rigs
      TABLEHAND_DEVICES_DIR: /host/dev
      TABLEHAND_HOST_ALIAS: host.docker.internal
    extra_hosts: ['host.docker.internal:host-gateway']
    volumes:
      [*games, 'operator-secrets:/run/tablehand/operator:ro', 'rigs:/var/lib/tablehand/rigs', '/dev:/host/dev:ro']
    # It sees the host's devices as they are plugged in, but not its terminals or its shared memory.
    tmpfs: [/host/dev/pts, /host/dev/shm]
    # And it may open only these: ttyACM, ttyUSB, video and, if its number is given, a GPIO chip. No two rules may read alike.
    device_cgroup_rules: ['c 166:* rw', 'c 188:* rw', 'c 81:* rw', 'c ${TABLEHAND_GPIO_MAJOR:-166}:* wr']
    # Their groups, as Debian and Ubuntu number them; "ls -ln" on a device shows yours.
    group_add: ['${TABLEHAND_GANTRY_GROUP:-20}', '${TABLEHAND_CAMERA_GROUP:-44}', '${TABLEHAND_GPIO_GROUP:-65534}']

  simulator:
    <<: *service
    command: [simulator]
    environment:
      <<: *environment
      TABLEHAND_SIM_HOST: 0.0.0.0
      TABLEHAND_SIM_BED: ${TABLEHAND_SIM_BED:-}
      TABLEHAND_SIM_SPEED: ${TABLEHAND_SIM_SPEED:-}
      TABLEHAND_SIM_MISSED_TAPS: ${TABLEHAND_SIM_MISSED_TAPS:-}
      TABLEHAND_SIM_LOST_STEPS: ${TABLEHAND_SIM_LOST_STEPS:-}
      TABLEHAND_SIM_BACKLASH_MM: ${TABLEHAND_SIM_BACKLASH_MM:-}
      TABLEHAND_SIM_FAILED_PICKS: ${TABLEHAND_SIM_FAILED_PICKS:-}
      TABLEHAND_SIM_DROPS: ${TABLEHAND_SIM_DROPS:-}
      TABLEHAND_SIM_Z_SLIPS: ${TABLEHAND_SIM_Z_SLIPS:-}
      TABLEHAND_SIM_CAMERA_RESOLUTION: ${TABLEHAND_SIM_CAMERA_RESOLUTION:-}
      TABLEHAND_SIM_CAMERA_MOUNT: ${TABLEHAND_SIM_CAMERA_MOUNT:-}
      TABLEHAND_SIM_OWN_RIGS: ${TABLEHAND_SIM_OWN_RIGS:-}
      TABLEHAND_SIM_OWN_IDLE_S: ${TABLEHAND_SIM_OWN_IDLE_S:-}

  # These two start with "docker compose --profile monitoring up". Neither asks for a password, so both stay on loopback.
  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v2.53.4
    command:
      [--config.file=/etc/tablehand/prometheus.yml, --storage.tsdb.path=/prometheus, --storage.tsdb.retention.size=1GB]
    restart: unless-stopped
    logging: *logging
    cap_drop: [ALL]
    ports: ['127.0.0.1:${TABLEHAND_PROMETHEUS_PORT:-9090}:9090']
    volumes:
      - ./infra/monitoring:/etc/tablehand:ro
      - metrics-secrets:/run/tablehand/metrics:ro
      - prometheus-data:/prometheus

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:11.6.16
    restart: unless-stopped
    logging: *logging
    cap_drop: [ALL]
    ports: ['127.0.0.1:${TABLEHAND_GRAFANA_PORT:-3000}:3000']
    volumes:
      - ./infra/monitoring/grafana/datasource.yml:/etc/grafana/provisioning/datasources/tablehand.yml:ro
      - ./infra/monitoring/grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/tablehand.yml:ro
      - ./infra/monitoring/grafana/dashboard.json:/etc/tablehand/dashboards/tablehand.json:ro
    environment:
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/tablehand/dashboards/tablehand.json
      # Everybody is a viewer, and nobody can sign in as "admin" with the password that all know.
      GF_AUTH_ANONYMOUS_ENABLED: 'true'
      GF_AUTH_BASIC_ENABLED: 'false'
      GF_AUTH_DISABLE_LOGIN_FORM: 'true'
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: 'true'
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
      GF_ANALYTICS_CHECK_FOR_UPDATES: 'false'

volumes:
  logs:
  prometheus-data:
  nats-data:
  rigs:
  planner-secrets:
  operator-secrets:
  worker-secrets:
  monitor-secrets:
  metrics-secrets:
  broker-accounts:
  'on':
  'off':
