- role: '*'
  stage: pre_deployment
  type: shell
  parameters:
    cmd: sh write-banner.sh
    timeout: 60

- role: ['controller']
  stage: post_deployment/100
  type: shell
  parameters:
    cmd: cat notices/rules.txt >> "$(dirname "$ASTUTE_YAML")/motd"
    timeout: 60
