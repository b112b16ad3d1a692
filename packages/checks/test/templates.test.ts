import { expect, test } from "vitest";
import { run } from "./run-check.js";

const blocked = async (id: string, files: Record<string, string>) =>
  (await run(id, {}, files)).map(({ file, severity }) => `${severity} ${file}`).sort();
const allHigh = (files: Record<string, string>) =>
  Object.keys(files)
    .map((path) => `high ${path}`)
    .sort();

test("a YAML template is quiet", async () => {
  const files = {
    "if.yaml": "a: 1\n%{ if b }\nc: ${d}\n%{ endif }\n",
    "for.yaml": "hosts:\n%{~ for h in hosts ~}\n  - ${h}\n%{~ endfor ~}\n",
    "inline.yaml": "a: %{if b}1%{else}2%{endif}\n",
    "encode.yaml": "a: 1\n${yamlencode(b)}\nc: [${d}, ${e}]\n",
    "helm.yaml": "a:\n  {{- toYaml .Values.b | nindent 2 }}\n  c: 1\n",
    "value.yaml": "image: {{ .Values.image }}:{{ .Values.tag }}\n",
    "quoted.yaml": 'a: "{{ include "b" . }}"\n',
    "jinja.yml": "a:\n{% for b in c %}\n  - {{ b }}\n{% endfor %}\n",
    "erb.yml": "a: <%= b ? 1 : 2 %>\n<% if c %>\nd: 1\n<% end %>\n",
    "ejs.yml": "a: 1\n<%_ if (b) { _%>\nc: 1\n<%_ } _%>\n",
    "handlebars.yml": "a: 1\n{{#each b}}\nc: 1\n{{/each}}\n",
    "mako.yaml": "% for a in b:\n- ${a}\n% endfor\n",
    "mako-tag.yaml": 'a: 1\n<%include file="b"/>\nc: 1\n',
    "maven.yml": "version: @project.version@\nname: @NAME@\n",
  };
  expect(await blocked("invalid-yaml", files)).toEqual([]);
});

test("a real error is found beside what only looks like a template", async () => {
  const error = "jobs:\n  a: 1\n b: 2\n";
  const files = {
    "actions.yml": `name: \${{ github.ref }}\n${error}`,
    "colon.yml": "if: ${{ a && 'b: c' }}\n",
    "script.yml": `run: |\n  {{ a }}\n  {% if b %}\n  \${C} d\n${error}`,
    "compose.yml": `image: \${IMAGE}\n${error}`,
    "ansible.yml": `msg: "{{ a }}"\ncommand: echo {{ b }}\n${error}`,
    "comment.yml": `# {% if a %}\n${error}`,
    "templates/plain.yml": error,
  };
  expect(await blocked("invalid-yaml", files)).toEqual(allHigh(files));
});

test("a JSON template is quiet, and tags inside strings excuse nothing", async () => {
  const templates = {
    "terraform.json": '{\n  "a": 1\n%{ if b }\n  ,"c": ${jsonencode(d)}\n%{ endif }\n}\n',
    "jinja/package.json": '{\n  "a": 1{% if b %},\n  "c": 2{% endif %}\n}\n',
    "erb.json": '{ "a": <%= b %> }\n',
    "go.json": '{ "a": "{{ index .B "c" }}" }\n',
    "shell.json": '{ "a": $PORT }\n',
  };
  const broken = {
    "locale.json": '{\n  "a": "{{name}} {% if b %} ${c}"\n  "d": 1\n}\n',
    "templates/stack.json": '{\n  "a": 1\n  "b": 2\n}\n',
  };
  expect(await blocked("invalid-json", { ...templates, ...broken })).toEqual(allHigh(broken));
});

test("a template of source code is known by its tags, not by its folder", async () => {
  const templates = {
    "{{cookiecutter.name}}/a.py": "from {{ cookiecutter.name }} import b\n",
    "b.py": "{% if c %}\nimport d\n{% endif %}\n",
    "c.py": "class {{ name }}Test:\n    def test_{{name}}(self):\n        pass\n",
    "d.rb": "class <%= name %>\nend\n",
    "e.go": "package {{.Name}}\n",
    "F.java": "package ${package};\nclass F {}\n",
    "g.ts": "export class {{pascalCase name}} {}\n",
  };
  const broken = {
    "src/templates/mail.py": "def render(name)\n    return '{{ name }}'\n",
    "view.tsx": "const a = <b style={{ color }} />;\nconst c = ;\n",
  };
  expect(await blocked("syntax-error", { ...templates, ...broken })).toEqual(allHigh(broken));
});
