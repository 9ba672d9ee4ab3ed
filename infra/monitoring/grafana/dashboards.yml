apiVersion: 1
providers:
  - { name: Tablehand, type: file, options: { path: /etc/tablehand/dashboards } }
