name: banner
title: Login banner
version: '1.0.0'
description: Writes a login banner on every host, and the house rules on the controllers.
package_version: '2.0.0'
fuel_version: ['9.0']
licenses: []
authors: []
homepage: ''
groups: []
releases:
  - os: ubuntu
    version: mitaka-9.0
    mode: ['ha']
    deployment_scripts_path: deployment_scripts/
    repository_path: repositories/ubuntu
