package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/assay/assay/internal/testenv/browser"
)

// markup is text from a user's file that must stay text.
const markup = `<th>"a" & <img src=x onerror=alert(1)> $b$`

// TestJupyterLabExport runs a notebook, and exports it as HTML with what the dialog offers.
func TestJupyterLabExport(t *testing.T) {
	for _, tool := range []string{"jupyter-lab", "chromium"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("needs %s on PATH", tool)
		}
	}
	server, token := startLab(t)
	p := page{browser.Open(t)}
	p.Do(chromedp.Navigate(server + "/lab/tree/01-tour.ipynb?token=" + token))
	p.Await(`document.querySelector(".jp-Notebook h1") && !document.querySelector("#jupyterlab-splash")`)
	p.Do(chromedp.Click(chromedp.CSS(".jp-Notebook h1")))
	p.Await(`jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status == "idle"`)
	p.Script(fmt.Sprintf("window.markup = %q; window.panel = jupyterapp.shell.currentWidget", markup))
	p.replaceCells([]map[string]string{
		{"cell_type": "markdown", "source": "# Heading\n\nProse, with [a link](02-your-results.ipynb).\n\n" +
			"| Word | Means |\n|---|---|\n| one | 1 |"},
		{"cell_type": "code", "source": fmt.Sprintf(`study, err := analysis.Example()
			Display(study.Scores("accuracy"))
			Display(dataframe.New(series.New([]string{%[1]q}, series.String, %[1]q)))
			figure := study.Scores("accuracy").Figure().WithCaption(%[1]q)
			Display(figure.WithTitle("記憶")) // which only the SVG form can draw
			figure`, markup)},
		{"cell_type": "code", "source": `display.HTML("<p onclick='void 0'>last</p><script>void 0</script>" +
			"<a href='javascript:void 0'>x</a><a href='data&#58;text/html,x'>y</a><iframe></iframe>")`},
	})
	p.command("notebook:run-all-cells", "")
	p.Await(`panel.node.querySelector(".jp-OutputArea iframe") &&
		[...panel.node.querySelectorAll(".jp-OutputArea img")].every(image => image.complete)`)
	t.Run("in the notebook", func(t *testing.T) { checkDocument(page{p.With(t)}, "panel.content.node") })

	// The page's own scripts come from the network, so it is opened in a frame that runs none.
	p.Script(`window.open = async address => {
		const frame = document.createElement("iframe")
		frame.sandbox = "allow-same-origin"
		frame.style = "position:fixed;inset:0;width:100%;height:100%;z-index:9999;background:white"
		frame.srcdoc = await (await fetch(address)).text()
		frame.onload = () => window.exported = frame.contentDocument.querySelector("main")
		window.address = address
		document.body.append(frame)
	}`)
	p.command("notebook:export-to-format", `{format: "html"}`)
	p.Do(chromedp.Click(chromedp.CSS(".jp-Dialog .jp-mod-accept")))
	p.Await(`window.exported`)
	p.Screenshot("export")
	t.Run("in the export", func(t *testing.T) {
		p := page{p.With(t)}
		checkDocument(p, "exported")
		p.expect(`address.includes("sanitize_html=true")`, "true")
		p.expect(`exported.querySelectorAll("script, iframe, [onclick]").length`, "0")
		p.expect(`[...exported.querySelectorAll("a[href]")].map(a => a.getAttribute("href"))`,
			"#Heading,02-your-results.ipynb")
	})
}

// checkDocument checks what the notebook and its export have in common, under the element root.
func checkDocument(p page, root string) {
	p.Script(fmt.Sprintf(`window.all = selector => [...%s.querySelectorAll(selector)]
		window.texts = selector => all(selector).map(element => element.textContent)`, root))
	p.expect(`texts("h1").map(text => text.replace("¶", ""))`, "Heading")
	p.expect(`texts("th")`, "Word,Means,run,score,95% interval,n,errors,accuracy,"+markup)
	p.expect(`texts("td").includes(markup)`, "true")
	p.expect(`all(".assay td").slice(0, 2).map(cell => getComputedStyle(cell).textAlign)`, "left,right")
	p.expect(`texts(".jp-RenderedMarkdown, .assay").filter(text => text.replaceAll(markup, "").includes("<"))`, "")
	for i, format := range []string{"svg", "png"} {
		p.Script(fmt.Sprintf(`window.image = all(".jp-OutputArea img")[%d]`, i))
		p.expect(`image.naturalWidth > 100 && image.src.slice(0, 14)`, "data:image/"+format)
		p.expect(`image.alt.slice(0, markup.length)`, markup)
		p.expect(`image.closest(".jp-OutputArea-child").nextElementSibling.innerText.trim()`, markup)
	}
}

func (p page) expect(expression, want string) {
	p.T.Helper()
	if got := p.Text(expression); got != want {
		p.T.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (p page) replaceCells(cells []map[string]string) {
	p.T.Helper()
	list, err := json.Marshal(cells)
	if err != nil {
		p.T.Fatal(err)
	}
	p.Script(fmt.Sprintf(`const book = panel.model.sharedModel, old = book.cells.length
		book.insertCells(old, %s)
		book.deleteCellRange(0, old)`, list))
}
