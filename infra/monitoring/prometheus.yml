global:
  scrape_interval: 3s
  scrape_timeout: 3s
  evaluation_interval: 3s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: tablehand
    static_configs: [{ targets: ['gateway:8080'] }]
    # This token opens /metrics, and nothing else.
    authorization: { credentials_file: /run/tablehand/metrics/token }
