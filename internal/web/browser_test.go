package web

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// startBrowser runs TAQUIN_BROWSER, or else a Chromium on the PATH, and skips the test if there is neither.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	path := os.Getenv("TAQUIN_BROWSER")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path == "" {
			path, _ = exec.LookPath(name)
		}
	}
	if path == "" {
		t.Skip("no browser: install Chromium, or name one in TAQUIN_BROWSER")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	must(t, chromedp.Do(ctx))
	return ctx
}

// A tab shows the page. An exception, or an attempt to load from another host, fails its test.
type tab struct {
	t    *testing.T
	ctx  context.Context
	site *site
}

func newTab(browser context.Context, t *testing.T, s *site) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	must(t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800)))
	console, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range console {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the page reports: %v", message)
			}
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	t.Cleanup(func() { closeTab(); cancel(); <-heard })
	return &tab{t, ctx, s}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, steps...))
}

func (b *tab) open(fragment string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.site.url+"/#"+fragment), chromedp.WaitReady(chromedp.CSS("#board .tile")))
}

func (b *tab) prefer(feature, value string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}})
	must(b.t, err)
}

// eval returns a script's value as text. In it, $ finds an element.
func (b *tab) eval(script string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("(async $ => String(await ("+script+")))(s => document.querySelector(s))", chromedp.EvalAwaitPromise))
	must(b.t, err)
	return text
}

func (b *tab) expect(script, part string) {
	b.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(25 * time.Millisecond) {
		if got := b.eval(script); strings.Contains(got, part) {
			return
		} else if time.Now().After(deadline) {
			b.t.Fatalf("%.80s is %.300q, want %q; the page's message is %q", script, got, part, b.text("#fault"))
		}
	}
}

func visibleText(selector string) string {
	return fmt.Sprintf("$(%q)?.checkVisibility() ? $(%[1]q).textContent : ''", selector)
}

func (b *tab) text(selector string) string { return b.eval(visibleText(selector)) }

func (b *tab) see(selector, part string) {
	b.t.Helper()
	b.expect(visibleText(selector), part)
}

// drawn is a script that reads the board from where its tiles are on the screen.
const drawn = `(() => {
	const box = $("#board").getBoundingClientRect(), [w, h] = [$("#width").value, $("#height").value].map(Number);
	const rows = Array.from({length: h}, () => Array(w).fill(0));
	for (const tile of document.querySelectorAll("#board .tile")) {
		const r = tile.getBoundingClientRect();
		rows[Math.floor((r.y + r.height/2 - box.y) / box.height * h)][Math.floor((r.x + r.width/2 - box.x) / box.width * w)] = tile.textContent;
	}
	return "[" + rows.map(row => row.join(" ")).join("/") + "]";
})()`

func (b *tab) seeBoard(board string) {
	b.t.Helper()
	b.expect(drawn, "["+board+"]")
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *tab) press(keys ...string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

func (b *tab) set(selector, value string) {
	b.t.Helper()
	b.eval(fmt.Sprintf("($(%q).value = %q, ['input', 'change'].map(name => $(%[1]q).dispatchEvent(new Event(name))))", selector, value))
}

// at returns the middle of a tile, once it is at rest.
func (b *tab) at(tile int) (x, y float64) {
	b.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	must(b.t, json.Unmarshal([]byte(b.eval(fmt.Sprintf(`(async tile => {
		tile.scrollIntoView({block: "nearest"});
		await Promise.all(tile.getAnimations().map(a => a.finished));
		return JSON.stringify(tile.getBoundingClientRect());
	})([...document.querySelectorAll("#board .tile")].find(tile => tile.textContent == %d))`, tile))), &box))
	return box.X + box.Width/2, box.Y + box.Height/2
}

// state checks that nothing sticks out sideways, and saves a screenshot if TAQUIN_SCREENSHOTS names a folder.
func (b *tab) state(name string) {
	b.t.Helper()
	b.expect("document.documentElement.scrollWidth <= document.documentElement.clientWidth", "true")
	if dir := os.Getenv("TAQUIN_SCREENSHOTS"); dir != "" {
		time.Sleep(300 * time.Millisecond)
		image, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
		must(b.t, err)
		must(b.t, os.WriteFile(filepath.Join(dir, name+".png"), image, 0o666))
	}
}
