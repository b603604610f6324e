// `convert` rewrites a file's own declaration, and nothing that only resembles one.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const { test } = require('node:test')
const { encode } = require('iconv-lite')
const { hex, join, needsAll, needsLinux, needsProgram, startServer } = require('./support')
const { getFirstLog, needsChromium } = require('./support/browser.js')
const { createWorkspace } = require('./support/cli.js')
const { fuzzDeclarations } = require('./support/cli-fuzz.js')

const TEXT = '图书馆自下周一起调整开放时间'
const PADDING = 'x = 1\n'.repeat(6)

/** `§` is a label that is rewritten, and `¶` is the text. Every `gbk` has to stay. */
const TEMPLATES = {
  'a.html':
    '<!-- <meta charset=gbk> --><title><meta charset=gbk></title><meta charset=§><p>charset=gbk ¶',
  'b.htm': `<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=§"><meta charset='§'/>¶`,
  'c.html': '<meta name=a content="charset=gbk"><script charset=gbk>"<meta charset=gbk>"</script>¶',
  'd.php': '<?php if ($a > 1) echo "<meta charset=gbk>"; ?>\n<meta charset="§">¶',
  'e.jsp':
    '<%-- <%@ page pageEncoding="gbk" %> --%><%@ page contentType="text/html; charset=gbk" pageEncoding="§" %>¶',
  'f.xml': `<?xml version='1.0' encoding='§'?><a encoding="gbk"><meta charset="gbk"/>¶</a>`,
  'g.xhtml': '<?xml version="1.0" encoding="§"?><html><meta charset="§"/>¶</html>',
  'h.css': '@charset "§";\n/* @charset "gbk"; ¶ */',
  'i.py': '#!/usr/bin/python\n# -*- coding: § -*-\n# coding: gbk\ns = "¶"\n',
  'j.py': 's = "coding: gbk"\n# coding: gbk\n# ¶\n',
  'k.rb': '# encoding: §\n# encoding: gbk\n# ¶\n',
  'l.c': `/* -*- mode: c; coding: §-dos -*- */\n${PADDING}// vim: fenc=gbk\n${PADDING}/* ¶ vim: set ts=4 fenc=§: */\n`,
  'm.el': `; ¶\n${PADDING};; Local Variables:\n;; coding: §\n;; End:\n`,
  'n.md': '# Use encoding: gbk\n<meta charset=gbk> and <?xml version="1.0" encoding="gbk"?> ¶\n',
  'o.txt': `¶\n${PADDING.repeat(1e4)}# vim:fileencoding=§\n`,
  'ascii.html': '<meta charset=§>',
  'dynamic.html': '<meta charset="${gbk}">¶',
}

const render = (template, label) => template.replaceAll('§', label).replaceAll('¶', TEXT)
const renderAll = (transform) =>
  Object.fromEntries(Object.entries(TEMPLATES).map(([name, text]) => [name, transform(text)]))

test('declarations are rewritten by the rule of each format', () => {
  const workspace = createWorkspace(renderAll((text) => encode(render(text, 'gbk'), 'gbk')))
  workspace.getOutput('convert --keep-declarations --out-dir .kept .')
  workspace.assertFiles(
    renderAll((text) => render(text, 'gbk')),
    '.kept',
  )
  fs.rmSync(workspace.resolve('.kept'), { recursive: true })
  workspace.getOutput('convert --in-place .')
  workspace.assertFiles(renderAll((text) => render(text, 'utf-8')))
  workspace.assertIdempotent('convert --in-place .')
  workspace.getOutput('convert -t gbk --in-place .')
  workspace.assertFiles(renderAll((text) => encode(render(text, 'gbk'), 'gbk')))
})

test('a pipe is rewritten too, and an error has its offset in the input', () => {
  const { getOutput, assertFails } = createWorkspace()
  for (const name of ['a.html', 'f.xml', 'i.py']) {
    for (const args of ['convert', 'convert -f gbk']) {
      const input = encode(render(TEMPLATES[name], 'gbk'), 'gbk')
      assert.equal(`${getOutput(args, input)}`, render(TEMPLATES[name], 'utf-8'))
    }
  }
  assertFails(1, /offset 18\b/, 'convert -f gbk', join('<meta charset=gbk>', hex('ff')))
})

test('a stale declaration does not change the text', () => {
  const templates = { a: '<meta charset=§><p>© 2024', b: '<meta charset=§><p>¶' }
  const workspace = createWorkspace({
    a: render(templates.a, 'gbk'),
    b: render(templates.b, 'gbk'),
  })
  workspace.getOutput('convert --in-place .')
  workspace.assertFiles({ a: render(templates.a, 'utf-8'), b: render(templates.b, 'utf-8') })
})

test('a declaration is a hint, and its Latin-1 is that of browsers', () => {
  const { getOutput } = createWorkspace()
  const page = join('<meta charset=iso-8859-1>', hex('93'), 'a', hex('94'))
  assert.equal(`${getOutput('convert', page)}`, '<meta charset=utf-8>“a”')
  const [{ encoding, source }] = JSON.parse(getOutput('detect --json', page))
  assert.deepEqual([encoding, source], ['windows-1252', 'meta'])
})

test('what acts at run time is listed with its line number', () => {
  const { stderr } = createWorkspace({
    'a.php': `<?php\nheader('Content-Type: text/html; charset=gbk');\n?><meta charset=gbk>\n<script charset="gb2312">`,
    'b.sql': `${'-- a gbk dump\n'.repeat(3e4)}SET NAMES gbk;\nSET NAMES utf8;\n`,
    'c.java': 's.getBytes("GBK");\n',
  }).run('convert --in-place .')
  assert.deepEqual(stderr.match(/[\w.]+:\d+(?=: )/g), [
    'a.php:2',
    'a.php:4',
    'b.sql:30001',
    'c.java:1',
  ])
})

test(
  'converted XML and scripts work in expat and Python',
  needsAll(needsLinux, needsProgram('python3')),
  () => {
    const xml = `<?xml version="1.0" encoding="§"?><a>¶</a>`
    const { getOutput, runShell } = createWorkspace({
      'a.xml': encode(render(xml, 'GB2312'), 'gbk'),
      'b.xml': encode(render(xml, 'UTF-16'), 'utf-16'),
      'c.xml': encode(render(xml, 'UTF-16BE'), 'utf-16be'),
      'd.xml': '<?xml version="1.0"?><a>café crème</a>',
      'main.py': encode(
        `# coding=cp936\nfrom xml.etree.ElementTree import parse\n` +
          `assert [parse(n + '.xml').getroot().text for n in 'abcd'] == ['${TEXT}'] * 3 + ['caf\\xe9 cr\\xe8me']\n`,
        'gbk',
      ),
    })
    getOutput('convert --in-place .')
    getOutput('convert -t latin1 --in-place d.xml')
    const { status, stderr } = runShell('python3 main.py')
    assert.equal(status, 0, stderr)
  },
)

test('a converted page and its style sheet work in Chromium', needsChromium, async (t) => {
  const script = `console.log(a.textContent + getComputedStyle(a, '::after').content)`
  const page = `<meta charset=gb2312><link rel=stylesheet href=a.css><p id=a>${TEXT}</p><script>${script}</script>`
  const workspace = createWorkspace({
    'a.html': encode(page, 'gbk'),
    'a.css': encode(`@charset "gbk"; p::after { content: "${TEXT}" }`, 'gbk'),
  })
  workspace.getOutput('convert --in-place .')
  const url = await startServer(t, (request, response) => {
    const extension = request.url.endsWith('.css') ? 'css' : 'html'
    response.setHeader('content-type', `text/${extension}`)
    response.end(fs.readFileSync(workspace.resolve(`a.${extension}`)))
  })
  assert.equal(await getFirstLog(url), `${TEXT}"${TEXT}"`)
})

test('the rewriter agrees with an HTML parser, at any chunk split', () => {
  assert.ok(fuzzDeclarations(1, 2000) > 200, 'many inputs have a declaration')
})
