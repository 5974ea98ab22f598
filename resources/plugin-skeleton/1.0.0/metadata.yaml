name: '@name@'
title: Title of @name@
version: '1.0.0'
description: Say what the plugin does.
# The format of this package, and the platform releases that the plugin is meant for.
package_version: '@format@'
fuel_version: ['@platform@']
releases:
  - os: ubuntu
    version: @openstack@-@platform@
    mode: ['ha', 'multinode']
    deployment_scripts_path: deployment_scripts/
    repository_path: repositories/ubuntu
  - os: centos
    version: @openstack@-@platform@
    mode: ['ha', 'multinode']
    deployment_scripts_path: deployment_scripts/
    repository_path: repositories/centos
