package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/assay/assay/internal/testenv/browser"
)

// TestJupyterLab uses the lab command as a person would, outside the checkout. It saves
// screenshots in the folder that ASSAY_SCREENSHOTS names, if that is set.
func TestJupyterLab(t *testing.T) {
	for _, tool := range []string{"jupyter-lab", "chromium"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("needs %s on PATH", tool)
		}
	}
	server, token := startLab(t)
	p := page{browser.Open(t)}
	p.Do(chromedp.Navigate(server + "/api/contents"))
	p.Await(`document.body.innerText.includes("Forbidden")`)

	p.Do(chromedp.Navigate(server + "/lab/tree/01-tour.ipynb?token=" + token))
	p.Await(`document.querySelector(".jp-Notebook h1") != null && !document.querySelector("#jupyterlab-splash")`)
	p.Do(chromedp.Click(chromedp.CSS(".jp-Notebook h1")))
	p.Await(`window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == "idle"`)
	p.Script(`window.panel = jupyterapp.shell.currentWidget
		window.cells = () => [...panel.model.cells].filter(cell => cell.type == "code")`)
	p.command("notebook:clear-all-cell-outputs", "")
	p.Await(`cells().every(cell => cell.outputs.length == 0)`)
	p.command("notebook:run-all-cells", "")
	p.Await(`cells().every(cell => cell.executionCount && cell.outputs.length && cell.outputs.get(0).type != "error")`)
	p.Await(`[...document.querySelectorAll(".jp-OutputArea table")].some(table => table.innerText.includes("undecided"))`)
	p.Await(`[...document.querySelectorAll(".jp-OutputArea img")].some(image => image.naturalWidth > 100)`)
	for _, theme := range []string{"Dark", "Light"} {
		p.command("apputils:change-theme", fmt.Sprintf(`{theme: "JupyterLab %s"}`, theme))
		p.Await(fmt.Sprintf(`document.body.dataset.jpThemeName == "JupyterLab %s" && !document.querySelector("#jupyterlab-splash")`, theme))
		p.Script(`document.querySelector(".jp-Notebook h2[data-jupyter-id=Check-for-saturation], #Check-for-saturation").scrollIntoView()`)
		p.Screenshot("lab-" + theme)
	}

	p.typeInNewCell("study.Satu" + kb.Tab)
	p.Await(`panel.content.activeCell.model.sharedModel.source == "study.Saturation" ||
		document.querySelector(".jp-Completer-item[data-value=Saturation]") != null`)
	p.Do(chromedp.KeyEvent(kb.Escape))
	p.typeInNewCell(`study.Scores("hit@` + kb.Tab)
	p.Await(`document.querySelector(".jp-Completer-item[data-value='hit@10']") != null`)
	p.Screenshot("tab-in-quotes")
	p.Do(chromedp.KeyEvent(kb.Escape))
	p.runNewCell("study.Scroes()", "did you mean Scores?")
	p.runNewCell(`frames.Head(study.Runs[0].Frame()).Select("id")`, "q001")
	p.Screenshot("hint")
	p.runNewCell("for i := range 1000000 { fmt.Println(i) }", "the rest is not shown")
	p.typeInNewCell("study.Compare")
	p.Do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift)))
	p.Await(`document.querySelector(".jp-Tooltip")?.innerText.includes("func (s Study) Compare(")`)
	p.Screenshot("shift-tab")
	p.Do(chromedp.KeyEvent(kb.Escape))

	p.runNewCell(`Display("spin" + "ning"); for {}`, "spinning")
	p.command("notebook:interrupt-kernel", "")
	p.Await(`last.outputs.toJSON().some(output => output.ename == "Interrupt")`)
	p.runNewCell("study.Names()", "no-memory")

	p.Script(`panel.model.sharedModel.insertCell(0, {cell_type: "code", source: 'lost, err := analysis.Open("absent.json")'})`)
	p.command("notebook:clear-all-cell-outputs", "")
	p.command("notebook:run-all-cells", "")
	p.Await(`cells()[0].outputs.length == 1 && panel.sessionContext.session.kernel.status == "idle" &&
		cells().slice(1).every(cell => cell.executionState == "idle" && cell.outputs.length == 0)`)
	p.Script(`panel.content.widgets[0].node.scrollIntoView()`)
	p.Screenshot("error")
}

// startLab returns the address and token that the lab command prints.
func startLab(t *testing.T) (server, token string) {
	cmd := exec.CommandContext(t.Context(), buildLab(t), "--no-browser")
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 20 * time.Second
	cmd.Dir = t.TempDir()
	config := t.TempDir()
	cmd.Env = append(os.Environ(), "JUPYTER_CONFIG_DIR="+config)
	// The test reaches JupyterLab's commands, and JupyterLab must not reach the network.
	write(t, filepath.Join(config, "jupyter_lab_config.json"), `{"LabApp": {"expose_app_in_browser": true, "news_url": null,
		"extension_manager": "readonly", "check_for_updates_class": "jupyterlab.NeverCheckForUpdate"}}`)
	settings := filepath.Join(config, "lab", "user-settings", "@jupyterlab")
	for name, setting := range map[string]string{
		"apputils-extension/notification": `{"fetchNews": "false"}`,
		"notebook-extension/tracker":      `{"windowingMode": "none"}`,
	} {
		path := filepath.Join(settings, name+".jupyterlab-settings")
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		write(t, path, setting)
	}
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	address := regexp.MustCompile(`(http://127\.0\.0\.1:\d+)/lab\?token=(\w+)`)
	printed := ""
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if found := address.FindStringSubmatch(lines.Text()); found != nil {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return found[1], found[2]
		}
		printed += lines.Text() + "\n"
	}
	t.Fatal("lab printed no loopback address with a token:\n" + printed)
	return "", ""
}

// A page is JupyterLab in a browser.
type page struct {
	browser.Page
}

func (p page) command(name, arguments string) {
	p.T.Helper()
	p.Script(fmt.Sprintf("jupyterapp.commands.execute(%q, %s)", name, arguments))
}

func (p page) typeInNewCell(keys string) {
	p.T.Helper()
	p.command("notebook:insert-cell-below", "")
	p.command("notebook:enter-edit-mode", "")
	p.Await(`panel.content.activeCell.editor?.hasFocus() && panel.content.activeCell.model.sharedModel.source == ""`)
	p.Do(chromedp.KeyEvent(keys))
}

// runNewCell waits for the cell to show want, and leaves it in the page's variable last.
func (p page) runNewCell(code, want string) {
	p.T.Helper()
	p.typeInNewCell(code)
	p.Script(`window.last = panel.content.activeCell.model`)
	p.Do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	p.Await(fmt.Sprintf(`JSON.stringify(last.outputs.toJSON()).includes(%q)`, want))
}
