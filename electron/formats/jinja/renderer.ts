import { entriesOf, keyText, type Mapping } from '../../../shared/value.ts'
import { applyFilter, evaluate, invoke } from './evaluate.ts'
import { fail, located, type Place } from './fault.ts'
import { GLOBALS } from './library/globals.ts'
import { LoopItems } from './library/loop.ts'
import { countStep, LIMITS, refuseOver, withinLimits } from './limits.ts'
import { type Template, type TemplateFile, TemplateLoader } from './loader.ts'
import { macroScope } from './macro-scope.ts'
import { Output } from './output.ts'
import { attribute } from './python/lookup.ts'
import { str } from './python/printing.ts'
import { takes } from './python/signature.ts'
import { Text } from './python/text.ts'
import { asText, fromContext, indexable, Instance, isTrue, iterate, type PyValue } from './python/values.ts'
import { Scope } from './scope.ts'
import type { Body, For, FromImport, Import, Include, MacroDefinition, Statement } from './syntax/tree.ts'

/** What a statement runs in: its file, its variables, and where its text goes. */
type Frame = { file: string; scope: Scope; output: Output }

function inner(frame: Frame): Frame {
  return { ...frame, scope: new Scope(frame.scope) }
}

class Renderer {
  /** The statement that is running. An error leaves it there. */
  place: Place
  private depth = 0
  private readonly loader: TemplateLoader
  private readonly globals = new Scope(undefined, GLOBALS)
  private readonly modules = new Map<Template, Instance>()

  constructor(file: TemplateFile) {
    this.loader = new TemplateLoader(file)
    this.place = { file: file.path }
  }

  render(context: Mapping): Output {
    const { file, body } = this.loader.main()
    const variables = entriesOf(context).map(([name, value]): [string, PyValue] => [keyText(name), fromContext(value)])
    const output = new Output()
    this.run(body, { file, scope: new Scope(this.globals, variables), output })
    return output
  }

  private run(body: Body | Statement | null | undefined, frame: Frame): void {
    if (!body) return
    const outerPlace = this.place
    for (const statement of body.typename === 'NodeList' ? body.children : [body]) {
      this.place = { file: frame.file, line: statement.lineno + 1 }
      this.execute(statement, frame)
    }
    this.place = outerPlace
  }

  private execute(node: Statement, frame: Frame): void {
    const { scope, output } = frame
    switch (node.typename) {
      case 'Output':
        return output.write(
          str(evaluate(node.children[0], scope)),
          this.place,
          node.children[0].typename === 'TemplateData',
        )
      case 'If':
        return this.run(isTrue(evaluate(node.cond, scope)) ? node.body : node.else_, frame)
      case 'For':
        return this.loop(node, evaluate(node.source, scope), 0, frame)
      case 'Set':
        return void scope.assign(node.target, evaluate(node.value, scope))
      case 'Macro':
        return void scope.assign(node.name, this.macro(node, frame))
      case 'Caller':
        return output.write(asText(invoke(node.call, scope, this.macro(node.caller, frame))), this.place)
      case 'With': {
        const block = inner(frame)
        for (const [target, value] of node.bindings) block.scope.assign(target, evaluate(value, scope))
        return this.run(node.body, block)
      }
      case 'Capture': {
        const block = inner(frame)
        const text = this.capture(block, (captured) => this.run(node.body, captured))
        const value = node.filters.reduce<PyValue>((subject, filter) => applyFilter(subject, filter, block.scope), text)
        return node.target ? void scope.assign(node.target, value) : output.write(asText(value), this.place)
      }
      case 'Include':
        return this.include(node, frame)
      case 'Import':
      case 'FromImport':
        return this.bindImport(node, frame)
    }
  }

  private nested(work: () => void): void {
    countStep()
    refuseOver(LIMITS.depth, ++this.depth, 'nested macro calls and includes')
    work()
    this.depth--
  }

  private capture(frame: Frame, work: (captured: Frame) => void): Text {
    const output = new Output()
    this.nested(() => work({ ...frame, output }))
    return output.text()
  }

  private loop(node: For, source: PyValue, depth: number, frame: Frame): void {
    const scopeFor = (item: PyValue): Scope => new Scope(frame.scope).assign(node.target, item)
    const passes = (item: PyValue): boolean => {
      countStep()
      return !node.filter || isTrue(evaluate(node.filter, scopeFor(item)))
    }
    const items = new LoopItems(Iterator.from(iterate(source)).filter(passes))
    const recurse = takes<null>('iterable', (_, children) => {
      if (!node.recursive) fail('Only a loop that is marked "recursive" can be called.')
      return this.capture(frame, (captured) => this.loop(node, children, depth + 1, captured))
    })
    for (let index = 0, item; (item = items.at(index)) !== undefined; index++) {
      const scope = scopeFor(item)
      scope.variables.set(
        'loop',
        items.variable(index, depth, (call) => recurse(null, call)),
      )
      this.run(node.body, { ...frame, scope })
    }
    if (items.at(0) === undefined) this.run(node.else_, inner(frame))
  }

  private macro(definition: MacroDefinition, frame: Frame): Instance {
    return new Instance('macro', new Map([['name', Text.of(definition.name.value)]]), (call) => {
      const scope = macroScope(definition, call, frame.scope)
      return this.capture({ ...frame, scope }, (captured) => this.run(definition.body, captured))
    })
  }

  private firstOf(names: PyValue[], required: boolean): Template | undefined {
    const paths = names.map((name) => asText(name).text)
    const template = paths
      .values()
      .map((path) => this.loader.find(path))
      .find(Boolean)
    if (template || !required) return template
    fail(`"${paths.join('", "')}" is neither in the template's folder nor at the top of the bundle.`)
  }

  private include(node: Include, frame: Frame): void {
    const names = evaluate(node.template, frame.scope)
    const template = this.firstOf(indexable(names) ?? [names], !node.ignoreMissing)
    if (!template) return
    const scope = new Scope(node.withContext ? frame.scope : this.globals)
    this.nested(() => this.run(template.body, { ...frame, file: template.file, scope }))
  }

  private bindImport(node: Import | FromImport, { scope }: Frame): void {
    const template = this.firstOf([evaluate(node.template, scope)], true)!
    const module = node.withContext ? this.runModule(template, scope) : this.sharedModule(template)
    if (node.typename === 'Import') return scope.bindImported(node.target.value, module)
    for (const name of node.names.children) {
      const [exported, alias] = name.typename === 'Pair' ? [name.key, name.value] : [name, name]
      scope.bindImported(alias.value, attribute(module, exported.value))
    }
  }

  private sharedModule(template: Template): Instance {
    const module = this.modules.get(template) ?? this.runModule(template, this.globals)
    this.modules.set(template, module)
    return module
  }

  private runModule({ file, body }: Template, outer: Scope): Instance {
    const scope = new Scope(outer.snapshot())
    this.nested(() => this.run(body, { file, scope, output: new Output() }))
    return new Instance('module', scope.exported())
  }
}

export function render(file: TemplateFile, context: Mapping): Output {
  const renderer = new Renderer(file)
  return located(
    () => renderer.place,
    () => withinLimits(() => renderer.render(context)),
  )
}
