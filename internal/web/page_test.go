package web

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/taquin/taquin/board"
)

func TestPage(t *testing.T) {
	browser, s := startBrowser(t), newSite(t, Config{})
	for _, story := range []struct {
		name string
		run  func(*tab)
	}{
		{"play", play}, {"phone", playByTouch}, {"paste", paste}, {"arrange", arrange}, {"picture", usePicture},
		{"solve", solveAndReplay}, {"cancel", cancelSolving}, {"hints", followHints}, {"mend", mend}, {"lab", race}, {"rules", otherRules}, {"access", access},
	} {
		t.Run(story.name, func(t *testing.T) { story.run(newTab(browser, t, s)) })
	}
}

func link(start board.Board) string { return "board=" + url.QueryEscape(start.String()) }

func play(b *tab) {
	b.open("board=123056478")
	b.state("start")
	b.press(kb.ArrowRight, kb.ArrowUp) // no tile can go right
	b.seeBoard("1 2 3/4 5 6/0 7 8")
	b.expect("location.hash", "#board=1,2,3/4,5,6/0,7,8&goal=ordered")
	b.do(chromedp.MouseClickXY(b.at(8)))
	b.see("#count", "Solved in 3 moves")
	b.click("#restart")
	b.seeBoard("1 2 3/0 5 6/4 7 8")

	b.set("#distance", "17")
	b.click("#shuffle")
	b.click("#meter")
	b.see("#left", "17 moves left")
	b.eval(`location.hash = "board=1,2/3,0/5,4"`)
	b.seeBoard("1 2/3 0/5 4")
	b.set("#width", "20")
	b.set("#height", "20")
	b.expect(`$("#board").querySelectorAll(".tile").length`, "399")
}

func playByTouch(b *tab) {
	b.do(chromedp.EmulateViewport(375, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.open("board=123056478")
	b.do(chromedp.TapXY(b.at(4)))
	b.seeBoard("1 2 3/4 5 6/0 7 8")
	x, y := b.at(2)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: x - 60, Y: y}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, touch)
		must(b.t, err)
	}
	b.seeBoard("1 2 3/4 5 6/7 0 8")
	b.open("board=867254301")
	b.click("#solve")
	b.see("#length", "31 moves")
	b.state("phone")
	b.prefer("prefers-reduced-motion", "reduce")
	b.open("board=413726058")
	b.click("#lab-tab")
	b.click("#race")
	b.see("#lanes", "Met: 6 moves")
	b.state("phone-lab")
}

func paste(b *tab) {
	b.open("board=123456780&goal=" + url.QueryEscape("<b>x</b>"))
	b.see("#fault", "<b>x</b>")
	b.click("#paste")
	b.set("#paste-board", "1 2 3\n4 5 6\n7 9 0")
	b.click("#paste-load")
	b.see("#paste-fault", "9")
	b.state("paste")
	b.set("#paste-board", "[[1, 2, 3, 4], [5, 6, 0, 7]]")
	b.click("#paste-load")
	b.seeBoard("1 2 3 4/5 6 0 7")
	b.state("wide")
}

func arrange(b *tab) {
	b.open("board=123456780")
	b.click("#arrange")
	b.press(kb.Enter, kb.ArrowRight, kb.Enter, kb.ArrowDown, kb.Enter, kb.ArrowRight)
	b.seeBoard("2 1 3/4 5 6/7 8 0")
	b.state("arrange")
	x, y := b.at(7)
	toX, toY := b.at(8)
	b.do(chromedp.DragAndDropXY(x, y, toX, toY))
	b.click("#editing-done")
	b.expect("location.hash", "board=2,1,3/4,5,6/8,7,0")
	b.click("#draw-goal")
	for _, tile := range []int{1, 2, 7, 8} {
		b.do(chromedp.MouseClickXY(b.at(tile)))
	}
	b.click("#editing-done")
	b.see("#count", "Solved")
	b.expect("location.hash", "goal=2+1+3/4+5+6/8+7+0")
}

func usePicture(b *tab) {
	picture := image.NewRGBA(image.Rect(0, 0, 400, 300))
	for i := range 400 * 300 {
		x, y := i%400, i/400
		picture.Set(x, y, color.RGBA{uint8(x * 255 / 400), uint8(y * 255 / 300), uint8(((x-200)*(x-200) + (y-150)*(y-150)) / 60), 255})
	}
	var file bytes.Buffer
	must(b.t, png.Encode(&file, picture))
	path := filepath.Join(b.t.TempDir(), "rings.png")
	must(b.t, os.WriteFile(path, file.Bytes(), 0o666))

	b.open("board=123456078")
	const requests = `performance.getEntriesByType("resource").filter(r => r.name.includes("/api/")).length`
	before := b.eval(requests)
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#picture-file"), []string{path}))
	b.expect(`getComputedStyle($("#board .tile")).backgroundImage`, "blob:")
	b.state("picture")
	if after := b.eval(requests); after != before {
		b.t.Errorf("the picture took the requests from %s to %s", before, after)
	}
	b.click("#picture")
	b.expect(`getComputedStyle($("#board .tile")).backgroundImage`, "none")
}

func solveAndReplay(b *tab) {
	b.open("board=283104765&goal=snail")
	b.click("#solve")
	b.see("#answer", "4 movesshortest")
	b.click("#forward")
	b.seeBoard("2 0 3/1 8 4/7 6 5")
	b.press(kb.ArrowRight) // the solution's next move, by hand
	b.see("#position", "2 / 4")
	b.set("#scrub", "0")
	b.seeBoard("2 8 3/1 0 4/7 6 5")
	b.set("#speed", "15")
	b.click("#playback")
	b.seeBoard("1 2 3/8 0 4/7 6 5")
	b.click("#back")
	b.seeBoard("1 2 3/0 8 4/7 6 5")
	for notation, want := range map[string]string{"numbers": "8 2 1 8", "arrows": "↓→↑←", "blank": "ULDR"} {
		b.set("#notation", notation)
		b.click("#copy")
		b.expect(`$("#copy-text").value`, want)
	}

	b.open(link(shuffled(4, 3)))
	b.click("#solve")
	b.expect(`"<" + $("#verdict").textContent`, "<shortest")
	b.set("#scrub", "14")
	b.click("#hint")
	b.click("#meter")
	b.state("solve")
}

func cancelSolving(b *tab) {
	b.prefer("prefers-color-scheme", "dark")
	b.open(link(shuffled(20, 1)))
	b.click("#solve")
	b.see("#verdict", "best so far")
	first := b.text("#length")
	eventually(b.t, "the answer improves", func() bool { return b.text("#length") != first })
	b.see("#bound", "At least")
	b.state("searching-dark")
	b.click("#solve")
	b.see("#verdict", "not proved shortest")
	eventually(b.t, "the server stops searching", func() bool { return len(b.site.lanes.long.slots) == 0 })
	b.set("#scrub", "1000000")
	b.see("#count", "Solved")
}

func followHints(b *tab) {
	keys := map[string]string{"up": kb.ArrowUp, "down": kb.ArrowDown, "left": kb.ArrowLeft, "right": kb.ArrowRight}
	follow := func(from, to int) {
		for left := from; left > to; left-- {
			b.see("#advice", fmt.Sprintf(". %d move", left))
			b.press(keys[strings.Trim(strings.Fields(b.text("#advice"))[2], ".")])
		}
	}
	b.open("board=136805742&goal=snail")
	b.click("#hint")
	b.click("#meter")
	follow(12, 9)
	b.see("#left", "That helped. 9 moves left")
	last := strings.Trim(b.text("#trail li:last-child"), "0123456789 ✓")
	b.press(map[string]string{"↑": kb.ArrowDown, "↓": kb.ArrowUp, "←": kb.ArrowRight, "→": kb.ArrowLeft}[last])
	b.see("#left", "That led away. 10 moves left")
	b.see("#advice", "10 moves")
	b.state("hints")
	follow(10, 0)
	b.see("#count", "Solved in 14 moves")

	// On a large board a second search would find another way.
	b.open(link(shuffled(6, 1)))
	b.click("#hint")
	b.see("#advice", "to go")
	var length int
	_, err := fmt.Sscan(strings.Fields(b.text("#advice"))[3], &length)
	must(b.t, err)
	follow(length, length-10)
	b.expect(`performance.getEntriesByType("resource").filter(r => r.name.endsWith("/api/solve")).length === 1`, "true")
}

func mend(b *tab) {
	b.open("board=1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0")
	b.see("#reason", "swapping tiles 15 and 14")
	b.press(kb.ArrowRight)
	b.expect(`[...document.querySelectorAll(".marker.swap")].map(m => m.style.getPropertyValue("--x"))`, "1,3")
	b.click("#remedies button")
	b.seeBoard("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15")
	b.expect(`$("#unsolvable").hidden`, "true")

	b.open("board=812043765")
	b.see("#remedies", "Use the snail goal (5 moves)")
	b.state("unsolvable")
	b.click("#remedies button:last-child")
	b.see("#goal-caption", "snail")
	b.click("#solve")
	b.see("#length", "5 moves")
}

func race(b *tab) {
	b.open("board=413726058")
	b.click("#lab-tab")
	b.state("lab-idle")
	b.click("#race")
	b.see("#race-playback", "Pause")
	b.set("#race-scrub", "2")
	b.expect(`[...document.querySelectorAll(".lane strong")].map(n => n.textContent)`, "2,2,2,2")
	b.set("#race-scrub", "9999")
	b.see("#lanes", "Met: 6 moves")
	b.see("#tree", "g 0 · h 6f 6")
	b.expect(`document.querySelectorAll("#tree .on-path").length`, "7")
	b.set("#tree-step", "1")
	b.expect(`"=" + document.querySelectorAll("#tree g:not(.unborn)").length`, "=3")
	b.set("#tree-method", "bibfs")
	b.state("lab-meeting")

	b.prefer("prefers-color-scheme", "dark")
	b.open("board=136805742&goal=snail")
	b.click("#lab-tab")
	b.click("#race")
	b.see("#race-playback", "Pause")
	b.set("#race-scrub", "9999")
	b.expect(`$("#lanes").textContent.match(/: 12 moves/g)?.length`, "4")
	b.set("#tree-method", "idastar")
	b.state("lab-dark")

	b.prefer("prefers-reduced-motion", "reduce")
	b.open(link(shuffled(4, 3)))
	b.click("#lab-tab")
	b.click("#race")
	b.see("#lanes", "Gave up")
	b.state("lab-hard")
}

func otherRules(b *tab) {
	b.open("board=213456078&metric=mtm")
	b.see("#unsolvable", "cannot be solved")
	b.set("#goal", "rows")
	b.see("#goal-caption", "rows")
	b.click("#hint")
	b.see("#advice", "Slide 8 left. 1 slide to go")
	b.do(chromedp.MouseClickXY(b.at(8)))
	b.see("#count", "Solved in 1 slide")
	b.expect("location.hash", "goal=rows&metric=mtm")

	b.open("board=1,1,1/2,2,2/3,3,0&goal=3,3,2/2,2,1/1,1,0")
	b.click("#solve")
	b.see("#length", "24 moves")
	b.set("#scrub", "24")
	b.seeBoard("3 3 2/2 2 1/1 1 0")
	b.see("#count", "Solved")

	b.open("board=123456807")
	b.click("#draw-goal")
	for _, tile := range []int{7, 8} {
		b.do(chromedp.MouseClickXY(b.at(tile)))
		b.click("#editing-any")
	}
	b.state("any")
	b.click("#editing-done")
	b.see("#goal-board", "123456??")
	b.press(kb.ArrowLeft)
	b.see("#count", "Solved in 1 move")
}

func access(b *tab) {
	b.prefer("prefers-reduced-motion", "reduce")
	b.open("board=123456078")
	b.expect(`getComputedStyle($("#board .tile")).transitionDuration`, "0s")
	eventually(b.t, "Tab reaches Solve", func() bool { b.press(kb.Tab); return b.eval("document.activeElement.id") == "solve" })
	b.press(kb.Enter)
	b.expect(`$("#spoken").textContent`, "2 moves, shortest")

	tree, err := chromedp.Call(b.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	must(b.t, err)
	controls := 0
	for _, node := range tree.Nodes {
		roles := []string{"button", "combobox", "spinbutton", "slider", "checkbox", "textbox", "tab", "link", "image", "application"}
		if node.Ignored || !slices.Contains(roles, strings.Trim(string(node.Role.Value), `"`)) {
			continue
		}
		if controls++; node.Name == nil || string(node.Name.Value) == `""` {
			b.t.Errorf("a %s has no label", node.Role.Value)
		}
	}
	if controls < 20 {
		b.t.Errorf("a screen reader finds only %d controls", controls)
	}
}
