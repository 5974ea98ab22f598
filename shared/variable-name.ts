export const VARIABLE_NAME = /^[a-zA-Z_]\w{0,1023}$/
export const VARIABLE_NAME_RULE = 'Must be a variable name: up to 1,024 letters, digits and _, with no digit first.'
