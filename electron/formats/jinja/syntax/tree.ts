/** The syntax tree: nunjucks's nodes, and ours in the same manner where Jinja's grammar is wider. */

export type Name = { typename: 'Symbol'; value: string }
export type Arguments = {
  positional: Expression[]
  named: [name: string, value: Expression][]
  spread?: Expression
  spreadNamed?: Expression
}
export type FilterCall = { name: string; args: Arguments }
export type FunCall = { typename: 'FunCall'; callee: Expression; args: Arguments }
export type Slice = { typename: 'Slice'; target: Expression; bounds: (Expression | undefined)[] }
export type Compare = { typename: 'Compare'; first: Expression; rest: [operator: string, operand: Expression][] }

export type Expression =
  | Name
  | FunCall
  | Slice
  | Compare
  | { typename: 'Literal' | 'TemplateData'; value: string | bigint | number | boolean | null }
  | { typename: 'Array' | 'Tuple'; children: Expression[] }
  | { typename: 'Dict'; pairs: [Expression, Expression][] }
  | { typename: 'Attribute'; target: Expression; name: string }
  | { typename: 'LookupVal'; target: Expression; key: Expression }
  | ({ typename: 'Filter' | 'Is'; target: Expression } & FilterCall)
  | { typename: 'InlineIf'; cond: Expression; body: Expression; else_?: Expression }
  | { typename: 'And' | 'Or'; left: Expression; right: Expression }
  | { typename: 'Not' | 'Neg' | 'Pos'; target: Expression }
  | { typename: 'BinOp'; operator: string; left: Expression; right: Expression }

export type Target =
  Name | { typename: 'Tuple'; children: Target[] } | { typename: 'Attribute'; target: Name; name: string }

/** `lineno` counts from 0. */
type Located<Node> = Node & { lineno: number }

export type Body = { typename: 'NodeList'; children: Statement[] }
export type If = Located<{ typename: 'If'; cond: Expression; body: Body; else_: Body | If | null }>
export type For = Located<{
  typename: 'For'
  target: Target
  source: Expression
  filter?: Expression
  recursive: boolean
  body: Body
  else_?: Body
}>
/** `reads` holds the names that the body mentions, which decide whether it takes `varargs`, `kwargs` and `caller`. */
export type MacroDefinition = { name: Name; args: Arguments; body: Body; reads: Set<string> }
export type Macro = Located<{ typename: 'Macro' } & MacroDefinition>
export type Include = Located<{
  typename: 'Include'
  template: Expression
  ignoreMissing: boolean
  withContext: boolean
}>
type ImportSource = { template: Expression; withContext: boolean | null }
export type Import = Located<{ typename: 'Import'; target: Name } & ImportSource>
type ImportedName = Name | { typename: 'Pair'; key: Name; value: Name }
export type FromImport = Located<{ typename: 'FromImport'; names: { children: ImportedName[] } } & ImportSource>

export type Statement =
  | If
  | For
  | Macro
  | Include
  | Import
  | FromImport
  | Located<{ typename: 'Output'; children: [Expression] }>
  | Located<{ typename: 'Set'; target: Target; value: Expression }>
  | Located<{ typename: 'Capture'; target?: Target; filters: FilterCall[]; body: Body }>
  | Located<{ typename: 'With'; bindings: [Target, Expression][]; body: Body }>
  | Located<{ typename: 'Caller'; call: FunCall; caller: MacroDefinition }>
