# A task runs on the hosts of its roles, in their copy of deployment_scripts/.
- role: ['controller']
  stage: post_deployment
  type: shell
  parameters:
    cmd: ./deploy.sh
    timeout: 42

- role: '*'
  stage: pre_deployment
  type: shell
  parameters:
    cmd: echo 'Preparing @name@'
    timeout: 42
