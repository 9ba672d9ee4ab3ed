groups:
  - name: tablehand
    rules:
      - alert: GatewayDown
        expr: up{job="tablehand"} == 0
        for: 15s
        labels: { severity: critical }
        annotations:
          summary: The gateway does not answer, so nothing is known of the lab.

      - alert: PartBroken
        expr: tablehand_fault{part!="service"} == 1
        labels: { severity: critical }
        annotations:
          summary: The {{ $labels.part }}{{ with $labels.rig }} of rig {{ . }}{{ end }} has failed; the Monitor page says why.

      - alert: ServiceLost
        expr: tablehand_fault{part="service"} == 1
        labels: { severity: critical }
        annotations:
          summary: The {{ $labels.service }} service has crashed or gone.

      - alert: LabNotReady
        expr: tablehand_ready == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: The lab has not been ready for two minutes.

      - alert: FaultComesBack
        expr: increase(tablehand_faults_total[30m]) >= 3
        labels: { severity: warning }
        annotations:
          summary: The {{ with $labels.service }}{{ . }} service{{ else }}{{ $labels.part }}{{ end }}{{ with $labels.rig }} of rig {{ . }}{{ end }} keeps failing.

      - alert: JobLeftPaused
        expr: tablehand_job_state{state="paused"} == 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The job on rig {{ $labels.rig }} has been paused for ten minutes.

      - alert: DiskLow
        expr: tablehand_disk_state{state="low"} == 1
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: The disk is running low; delete old jobs under History.

      - alert: DiskFull
        expr: tablehand_disk_state{state="full"} == 1
        labels: { severity: critical }
        annotations:
          summary: The disk is full, and no job can begin; delete old jobs under History.

      - alert: WebhookFailing
        expr: increase(tablehand_webhook_messages_total{result="failed"}[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: Messages to the webhook do not arrive.
