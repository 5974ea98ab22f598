/** What makes Ansible read a text as a template. */
export const TEMPLATE_MARKS = /\{[{%#]|^#jinja2:/

/** They become variables such as `ansible_run_tags`, and an argument cannot be marked as literal. */
export const SELECTOR_RULE = 'Limits and tags cannot hold {{, {% or {#, since Ansible could run them as a template.'
