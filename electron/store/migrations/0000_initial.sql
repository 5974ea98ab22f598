CREATE TABLE `audit_records` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`operator` text,
	`action` text NOT NULL,
	`subject` text NOT NULL,
	`refusal` text
);
--> statement-breakpoint
CREATE TABLE `grants` (
	`operator_id` integer NOT NULL,
	`group_id` integer,
	FOREIGN KEY (`operator_id`) REFERENCES `operators`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`group_id`) REFERENCES `instance_groups`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `grants_operator` ON `grants` (`operator_id`);--> statement-breakpoint
CREATE TABLE `operators` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`role` text NOT NULL,
	`password_hash` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `operators_name_unique` ON `operators` (`name`);--> statement-breakpoint
CREATE TABLE `tokens` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`operator_id` integer NOT NULL,
	`name` text,
	`hash` text NOT NULL,
	`created_at` integer NOT NULL,
	`expires_at` integer,
	FOREIGN KEY (`operator_id`) REFERENCES `operators`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tokens_hash_unique` ON `tokens` (`hash`);--> statement-breakpoint
CREATE INDEX `tokens_operator` ON `tokens` (`operator_id`);--> statement-breakpoint
CREATE TABLE `binds` (
	`importer_id` integer NOT NULL,
	`exporter_id` integer NOT NULL,
	PRIMARY KEY(`importer_id`, `exporter_id`),
	FOREIGN KEY (`importer_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`exporter_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `binds_exporter` ON `binds` (`exporter_id`);--> statement-breakpoint
CREATE TABLE `bundles` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`kind` text NOT NULL,
	`name` text NOT NULL,
	`display_name` text NOT NULL,
	`description` text NOT NULL,
	`version` text NOT NULL,
	`edition` text NOT NULL,
	`digest` text NOT NULL,
	`source` text NOT NULL,
	`stamp` text NOT NULL,
	`warnings` text NOT NULL,
	`definition` text NOT NULL,
	`loaded_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `bundles_identity` ON `bundles` (`kind`,`name`,`version`,`edition`);--> statement-breakpoint
CREATE TABLE `prototypes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`bundle_id` integer NOT NULL,
	`type` text NOT NULL,
	`key` text NOT NULL,
	`definition` text NOT NULL,
	FOREIGN KEY (`bundle_id`) REFERENCES `bundles`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `prototypes_identity` ON `prototypes` (`bundle_id`,`type`,`key`);--> statement-breakpoint
CREATE TABLE `concerns` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`object_id` integer NOT NULL,
	`kind` text NOT NULL,
	`name` text NOT NULL,
	`reason` text NOT NULL,
	`run_id` integer,
	FOREIGN KEY (`object_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `concerns_object` ON `concerns` (`object_id`);--> statement-breakpoint
CREATE TABLE `connections` (
	`id` integer PRIMARY KEY NOT NULL,
	`host_id` integer,
	`sealed` blob NOT NULL,
	FOREIGN KEY (`host_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `connections_host_id_unique` ON `connections` (`host_id`);--> statement-breakpoint
CREATE TABLE `finished_hosts` (
	`run_id` integer NOT NULL,
	`step_id` text NOT NULL,
	`hosts` text NOT NULL,
	`job_succeeded` integer NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `finished_hosts_run` ON `finished_hosts` (`run_id`);--> statement-breakpoint
CREATE TABLE `dismissed_runs` (
	`run_id` integer PRIMARY KEY NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `host_facts` (
	`host_id` integer PRIMARY KEY NOT NULL,
	`gathered_at` integer NOT NULL,
	`sealed` blob NOT NULL,
	FOREIGN KEY (`host_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `host_results` (
	`host_id` integer NOT NULL,
	`job_id` integer NOT NULL,
	`status` text NOT NULL,
	`output` text,
	PRIMARY KEY(`host_id`, `job_id`),
	FOREIGN KEY (`host_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`job_id`) REFERENCES `jobs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `host_results_job` ON `host_results` (`job_id`);--> statement-breakpoint
CREATE TABLE `last_results` (
	`host_id` integer PRIMARY KEY NOT NULL,
	`run_id` integer NOT NULL,
	`status` text NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`host_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `inventories` (
	`cluster_id` integer PRIMARY KEY NOT NULL,
	`revision` integer NOT NULL,
	`sources` text NOT NULL,
	`sealed` blob NOT NULL,
	FOREIGN KEY (`cluster_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `inventory_hosts` (
	`host_id` integer PRIMARY KEY NOT NULL,
	`cluster_id` integer NOT NULL,
	`name` text NOT NULL,
	FOREIGN KEY (`host_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`cluster_id`) REFERENCES `inventories`(`cluster_id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `inventory_hosts_cluster` ON `inventory_hosts` (`cluster_id`);--> statement-breakpoint
CREATE TABLE `vault_passwords` (
	`cluster_id` integer NOT NULL,
	`vault_id` text NOT NULL,
	`sealed` blob,
	PRIMARY KEY(`cluster_id`, `vault_id`),
	FOREIGN KEY (`cluster_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `accepted_licences` (
	`sha256` text PRIMARY KEY NOT NULL,
	`operator` text,
	`accepted_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `cluster_routings` (
	`cluster_id` integer PRIMARY KEY NOT NULL,
	`variable` text,
	`instance_groups` text NOT NULL,
	FOREIGN KEY (`cluster_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `execution_nodes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`enabled` integer DEFAULT true NOT NULL,
	`capacity_adjustment` real DEFAULT 1 NOT NULL,
	`sealed` blob NOT NULL,
	`health` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `execution_nodes_name_unique` ON `execution_nodes` (`name`);--> statement-breakpoint
CREATE TABLE `host_routings` (
	`host_id` integer PRIMARY KEY NOT NULL,
	`instance_group` text NOT NULL,
	FOREIGN KEY (`host_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `instance_group_nodes` (
	`group_id` integer NOT NULL,
	`node_id` integer NOT NULL,
	PRIMARY KEY(`group_id`, `node_id`),
	FOREIGN KEY (`group_id`) REFERENCES `instance_groups`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`node_id`) REFERENCES `execution_nodes`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `instance_groups` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`max_jobs` integer,
	`max_forks` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `instance_groups_name_unique` ON `instance_groups` (`name`);--> statement-breakpoint
CREATE TABLE `enabled_plugins` (
	`cluster_id` integer NOT NULL,
	`name` text NOT NULL,
	`bundle_id` integer NOT NULL,
	PRIMARY KEY(`cluster_id`, `name`),
	FOREIGN KEY (`cluster_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`bundle_id`) REFERENCES `bundles`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `enabled_plugins_bundle` ON `enabled_plugins` (`bundle_id`);--> statement-breakpoint
CREATE TABLE `platforms` (
	`cluster_id` integer PRIMARY KEY NOT NULL,
	`version` text NOT NULL,
	`os` text NOT NULL,
	`master_host_id` integer,
	`folder` text NOT NULL,
	FOREIGN KEY (`cluster_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`master_host_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE TABLE `reboots` (
	`job_id` integer NOT NULL,
	`host_id` integer NOT NULL,
	`host` text NOT NULL,
	`batch` integer NOT NULL,
	`phase` text NOT NULL,
	`identity` text,
	`trouble` text,
	`started_at` integer,
	`deadline` integer,
	`ended_at` integer,
	PRIMARY KEY(`job_id`, `host_id`),
	FOREIGN KEY (`job_id`) REFERENCES `jobs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `job_attachments` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`job_id` integer NOT NULL,
	`host` text,
	`name` text NOT NULL,
	`format` text NOT NULL,
	`content` text NOT NULL,
	FOREIGN KEY (`job_id`) REFERENCES `jobs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `job_attachments_job` ON `job_attachments` (`job_id`);--> statement-breakpoint
CREATE TABLE `job_checks` (
	`id` integer PRIMARY KEY NOT NULL,
	`job_id` integer NOT NULL,
	`host` text,
	`title` text NOT NULL,
	`message` text NOT NULL,
	`result` integer NOT NULL,
	`group_title` text,
	`group_success` text NOT NULL,
	`group_failure` text NOT NULL,
	FOREIGN KEY (`job_id`) REFERENCES `jobs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `job_checks_job` ON `job_checks` (`job_id`,`result`);--> statement-breakpoint
CREATE TABLE `applied_revisions` (
	`object_id` integer PRIMARY KEY NOT NULL,
	`revision_id` integer NOT NULL,
	FOREIGN KEY (`object_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`revision_id`) REFERENCES `revisions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `applied_revisions_revision` ON `applied_revisions` (`revision_id`);--> statement-breakpoint
CREATE TABLE `revisions` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`object_id` integer NOT NULL,
	`group_id` integer,
	`document` text NOT NULL,
	`number` integer NOT NULL,
	`content` blob NOT NULL,
	`message` text NOT NULL,
	`author` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`object_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`group_id`) REFERENCES `host_groups`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `revisions_document` ON `revisions` (`object_id`,`group_id`,`document`,`id`);--> statement-breakpoint
CREATE INDEX `revisions_group` ON `revisions` (`group_id`);--> statement-breakpoint
CREATE TABLE `jobs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`run_id` integer NOT NULL,
	`step_id` text NOT NULL,
	`instance_group` text DEFAULT 'local' NOT NULL,
	`node` text,
	`child_run_id` integer,
	`forks` integer DEFAULT 0 NOT NULL,
	`status` text NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`child_run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE INDEX `jobs_step` ON `jobs` (`run_id`,`step_id`);--> statement-breakpoint
CREATE TABLE `run_documents` (
	`run_id` integer PRIMARY KEY NOT NULL,
	`plan` text NOT NULL,
	`machines` text DEFAULT '[]' NOT NULL,
	`request` blob NOT NULL,
	`state` blob NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `run_steps` (
	`run_id` integer NOT NULL,
	`step_id` text NOT NULL,
	`status` text NOT NULL,
	`started_at` integer,
	`ended_at` integer,
	`reason` text,
	PRIMARY KEY(`run_id`, `step_id`),
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`kind` text NOT NULL,
	`title` text NOT NULL,
	`is_check` integer DEFAULT false NOT NULL,
	`status` text NOT NULL,
	`cluster_id` integer,
	`object_id` integer,
	`operator` text,
	`resume_of` integer,
	`resumed_as` integer,
	`created_at` integer NOT NULL,
	`started_at` integer,
	`ended_at` integer,
	`step_count` integer NOT NULL,
	`steps_ended` integer DEFAULT 0 NOT NULL,
	`steps_without_hosts` integer DEFAULT 0 NOT NULL,
	`reason` text,
	`notes` text DEFAULT '[]' NOT NULL,
	FOREIGN KEY (`cluster_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE set null,
	FOREIGN KEY (`object_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE INDEX `runs_cluster` ON `runs` (`cluster_id`);--> statement-breakpoint
CREATE INDEX `runs_object` ON `runs` (`object_id`);--> statement-breakpoint
CREATE INDEX `runs_status` ON `runs` (`status`);--> statement-breakpoint
CREATE TABLE `task_results` (
	`job_id` integer NOT NULL,
	`host` text NOT NULL,
	`task` integer NOT NULL,
	`status` text NOT NULL,
	`message` text,
	`diff` text,
	`retries` integer NOT NULL,
	`row` integer NOT NULL,
	`spans` text NOT NULL,
	PRIMARY KEY(`job_id`, `host`, `task`),
	FOREIGN KEY (`job_id`) REFERENCES `jobs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `task_results_status` ON `task_results` (`job_id`,`status`,`row`);--> statement-breakpoint
CREATE INDEX `task_results_diffs` ON `task_results` (`job_id`,`host`) WHERE diff is not null;--> statement-breakpoint
CREATE TABLE `tasks` (
	`job_id` integer NOT NULL,
	`position` integer NOT NULL,
	`play` text NOT NULL,
	`name` text NOT NULL,
	`row` integer NOT NULL,
	`end_row` integer NOT NULL,
	`started_at` integer NOT NULL,
	`ended_at` integer,
	`counts` text NOT NULL,
	PRIMARY KEY(`job_id`, `position`),
	FOREIGN KEY (`job_id`) REFERENCES `jobs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `settings` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `entity_status` (
	`cluster_id` integer NOT NULL,
	`entity` text NOT NULL,
	`host_id` integer NOT NULL,
	`configured` integer,
	`running` integer,
	`config_owed` text NOT NULL,
	`restart_owed` text NOT NULL,
	PRIMARY KEY(`cluster_id`, `entity`, `host_id`),
	FOREIGN KEY (`cluster_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `variable_snapshots` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`cluster_id` integer NOT NULL,
	`revisions` text NOT NULL,
	FOREIGN KEY (`cluster_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `variable_snapshots_identity` ON `variable_snapshots` (`cluster_id`,`revisions`);--> statement-breakpoint
CREATE TABLE `tdp_clusters` (
	`cluster_id` integer PRIMARY KEY NOT NULL,
	`site_folder` text,
	`ansible` text,
	FOREIGN KEY (`cluster_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `tdp_collections` (
	`cluster_id` integer NOT NULL,
	`position` integer NOT NULL,
	`bundle_id` integer NOT NULL,
	PRIMARY KEY(`cluster_id`, `position`),
	FOREIGN KEY (`cluster_id`) REFERENCES `tdp_clusters`(`cluster_id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`bundle_id`) REFERENCES `bundles`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `templates` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`bundle_id` integer NOT NULL,
	`cluster_id` integer NOT NULL,
	`settings` text NOT NULL,
	`variables` blob NOT NULL,
	`last_run_id` integer,
	FOREIGN KEY (`bundle_id`) REFERENCES `bundles`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`cluster_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`last_run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE UNIQUE INDEX `templates_name_unique` ON `templates` (`name`);--> statement-breakpoint
CREATE TABLE `host_group_members` (
	`group_id` integer NOT NULL,
	`host_id` integer NOT NULL,
	PRIMARY KEY(`group_id`, `host_id`),
	FOREIGN KEY (`group_id`) REFERENCES `host_groups`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`host_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `host_group_members_host` ON `host_group_members` (`host_id`);--> statement-breakpoint
CREATE TABLE `host_groups` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`type` text NOT NULL,
	`owner_id` integer NOT NULL,
	`name` text NOT NULL,
	`description` text DEFAULT '' NOT NULL,
	FOREIGN KEY (`owner_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `host_groups_address` ON `host_groups` (`owner_id`,`type`,`name`);--> statement-breakpoint
CREATE TABLE `objects` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`type` text NOT NULL,
	`name` text NOT NULL,
	`description` text DEFAULT '' NOT NULL,
	`uuid` text NOT NULL,
	`prototype_id` integer,
	`cluster_id` integer,
	`parent_id` integer,
	`state` text DEFAULT 'created' NOT NULL,
	`multi_state` text DEFAULT '[]' NOT NULL,
	`maintenance` text DEFAULT 'off' NOT NULL,
	`cluster_kind` text,
	`original_id` integer,
	`enabled` integer DEFAULT true NOT NULL,
	FOREIGN KEY (`prototype_id`) REFERENCES `prototypes`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`cluster_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`parent_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`original_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `objects_host_name` ON `objects` (`cluster_id`,`name`) WHERE "objects"."type" = 'host';--> statement-breakpoint
CREATE UNIQUE INDEX `objects_origin` ON `objects` (`original_id`,`cluster_id`) WHERE "objects"."original_id" is not null;--> statement-breakpoint
CREATE INDEX `objects_cluster` ON `objects` (`cluster_id`,`type`);--> statement-breakpoint
CREATE INDEX `objects_name` ON `objects` (`type`,`name`);--> statement-breakpoint
CREATE INDEX `objects_parent` ON `objects` (`parent_id`) WHERE "objects"."parent_id" is not null;--> statement-breakpoint
CREATE TABLE `placements` (
	`component_id` integer NOT NULL,
	`host_id` integer NOT NULL,
	PRIMARY KEY(`component_id`, `host_id`),
	FOREIGN KEY (`component_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`host_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `placements_host` ON `placements` (`host_id`);--> statement-breakpoint
CREATE TABLE `firings` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`trigger_id` integer NOT NULL,
	`at` integer NOT NULL,
	`outcome` text NOT NULL,
	`run_id` integer,
	`reason` text,
	`key` text,
	FOREIGN KEY (`trigger_id`) REFERENCES `triggers`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE INDEX `firings_trigger` ON `firings` (`trigger_id`);--> statement-breakpoint
CREATE TABLE `triggers` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`enabled` integer NOT NULL,
	`owner_id` integer,
	`cause` text NOT NULL,
	`target` blob NOT NULL,
	`secret` blob,
	`next_at` integer,
	FOREIGN KEY (`owner_id`) REFERENCES `operators`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE UNIQUE INDEX `triggers_name_unique` ON `triggers` (`name`);--> statement-breakpoint
CREATE TABLE `restore_points` (
	`object_id` integer PRIMARY KEY NOT NULL,
	`bundle_id` integer NOT NULL,
	`content` blob NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`object_id`) REFERENCES `objects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`bundle_id`) REFERENCES `bundles`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `workflows` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`owner_id` integer,
	`graph` blob NOT NULL,
	`last_run_id` integer,
	FOREIGN KEY (`owner_id`) REFERENCES `operators`(`id`) ON UPDATE no action ON DELETE set null,
	FOREIGN KEY (`last_run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE UNIQUE INDEX `workflows_name_unique` ON `workflows` (`name`);