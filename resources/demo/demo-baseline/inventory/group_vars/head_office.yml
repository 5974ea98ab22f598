# Name an instance group of your own here, and these hosts' jobs run on its execution nodes.
zone_instance_group: local
