# Puts a rig with a profile of your own in the simulator's place; for a preset, "tablehand connect" needs no file.
# From the top of the checkout:
#
#   export TABLEHAND_PROFILE=./my-rig.yaml TABLEHAND_GANTRY_DEVICE=/dev/ttyUSB0 TABLEHAND_CAMERA_DEVICE=/dev/video0
#   docker compose -f docker-compose.yml -f infra/compose.real-rig.yml up -d
#
# On a lab that is running, this replaces the bridge and leaves the other services alone.
services:
  hardware-bridge:
    environment:
      TABLEHAND_PROFILE: /etc/tablehand/rig.yaml
      TABLEHAND_GANTRY_ADDRESS: ''
      TABLEHAND_CAMERA_URL: ''
    volumes:
      - type: bind
        source: ${TABLEHAND_PROFILE:?name the file of a rig profile, such as ./infra/rigs/ender-3.yaml}
        target: /etc/tablehand/rig.yaml
        read_only: true
        bind: { create_host_path: false }
    # A rig that lacks one of the two passes a harmless device in its place.
    devices:
      - ${TABLEHAND_GANTRY_DEVICE:-/dev/null}
      - ${TABLEHAND_CAMERA_DEVICE:-/dev/zero}

  simulator:
    profiles: [simulator]
