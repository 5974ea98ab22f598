
# Reboots the hosts and waits until they are back. A number after the stage orders the tasks of all plugins.
# - role: '*'
#   stage: pre_deployment/100
#   type: reboot
#   parameters:
#     timeout: 600
