# promtool test rules alerts.test.yml. A check that lists no alerts expects none.
rule_files: [alerts.yml]
evaluation_interval: 15s

tests:
  - name: a camera alarms at once, and until it is mended
    interval: 1m
    input_series:
      - { series: 'tablehand_fault{part="camera",rig="a"}', values: '0 1 0' }
    alert_rule_test:
      - { eval_time: 0m, alertname: PartBroken }
      - eval_time: 1m
        alertname: PartBroken
        exp_alerts:
          - exp_labels: { severity: critical, part: camera, rig: a }
            exp_annotations: { summary: 'The camera of rig a has failed; the Monitor page says why.' }
      - { eval_time: 1m, alertname: ServiceLost }
      - { eval_time: 2m, alertname: PartBroken }

  - name: the broker belongs to no rig
    interval: 1m
    input_series:
      - { series: 'tablehand_fault{part="broker"}', values: '1' }
    alert_rule_test:
      - eval_time: 0m
        alertname: PartBroken
        exp_alerts:
          - exp_labels: { severity: critical, part: broker }
            exp_annotations: { summary: 'The broker has failed; the Monitor page says why.' }

  - name: a service is named, and so is one that keeps crashing
    interval: 1m
    input_series:
      - { series: 'tablehand_fault{part="service",service="vision"}', values: '1 0x40' }
      - { series: 'tablehand_faults_total{part="service",service="vision"}', values: '1x9 2 3 4x30' }
    alert_rule_test:
      - eval_time: 0m
        alertname: ServiceLost
        exp_alerts:
          - exp_labels: { severity: critical, part: service, service: vision }
            exp_annotations: { summary: 'The vision service has crashed or gone.' }
      - { eval_time: 0m, alertname: PartBroken }
      - { eval_time: 10m, alertname: FaultComesBack }
      - eval_time: 13m
        alertname: FaultComesBack
        exp_alerts:
          - exp_labels: { severity: warning, part: service, service: vision }
            exp_annotations: { summary: 'The vision service keeps failing.' }

  - name: a gateway may restart, and a lab may take a while to start
    interval: 1m
    input_series:
      - { series: 'up{job="tablehand"}', values: '1 0 0' }
      - { series: 'tablehand_ready', values: '0x3' }
    alert_rule_test:
      - { eval_time: 1m, alertname: GatewayDown }
      - eval_time: 2m
        alertname: GatewayDown
        exp_alerts:
          - exp_labels: { severity: critical, job: tablehand }
            exp_annotations: { summary: 'The gateway does not answer, so nothing is known of the lab.' }
      - { eval_time: 1m, alertname: LabNotReady }
      - eval_time: 3m
        alertname: LabNotReady
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: 'The lab has not been ready for two minutes.' }

  - name: a short pause is no alarm
    interval: 1m
    input_series:
      - { series: 'tablehand_job_state{rig="a",state="paused"}', values: '1x12' }
      - { series: 'tablehand_job_state{rig="b",state="waiting"}', values: '1x12' }
    alert_rule_test:
      - { eval_time: 9m, alertname: JobLeftPaused }
      - eval_time: 11m
        alertname: JobLeftPaused
        exp_alerts:
          - exp_labels: { severity: warning, rig: a, state: paused }
            exp_annotations: { summary: 'The job on rig a has been paused for ten minutes.' }

  - name: the disk runs low, and then full
    interval: 1m
    input_series:
      - { series: 'tablehand_disk_state{state="low"}', values: '1 1 1 0' }
      - { series: 'tablehand_disk_state{state="full"}', values: '0 0 0 1' }
    alert_rule_test:
      - eval_time: 2m
        alertname: DiskLow
        exp_alerts:
          - exp_labels: { severity: warning, state: low }
            exp_annotations: { summary: 'The disk is running low; delete old jobs under History.' }
      - { eval_time: 2m, alertname: DiskFull }
      - eval_time: 3m
        alertname: DiskFull
        exp_alerts:
          - exp_labels: { severity: critical, state: full }
            exp_annotations: { summary: 'The disk is full, and no job can begin; delete old jobs under History.' }

  - name: a message that failed is remembered for a quarter of an hour
    interval: 1m
    input_series:
      - { series: 'tablehand_webhook_messages_total{result="failed"}', values: '0 0 1x20' }
      - { series: 'tablehand_webhook_messages_total{result="sent"}', values: '0+1x22' }
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhookFailing }
      - eval_time: 3m
        alertname: WebhookFailing
        exp_alerts:
          - exp_labels: { severity: warning, result: failed }
            exp_annotations: { summary: 'Messages to the webhook do not arrive.' }
      - { eval_time: 20m, alertname: WebhookFailing }
