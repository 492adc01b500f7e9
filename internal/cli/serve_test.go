package cli

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestServeAnswersUntilItIsStopped(t *testing.T) {
	t.Setenv("TAQUIN_CACHE", t.TempDir())
	printed, stdout := io.Pipe()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	cmd := NewApp(nil, stdout, io.Discard).serveCommand()
	if address := cmd.Flag("listen").DefValue; address != "127.0.0.1:8080" {
		t.Errorf("the default address is %s", address)
	}
	cmd.SetArgs([]string{"--listen", "127.0.0.1:0"})
	ended := make(chan error, 1)
	go func() {
		defer stdout.Close()
		ended <- cmd.ExecuteContext(ctx)
	}()

	var url string
	if _, err := fmt.Fscanf(printed, "Serving on %s\n", &url); err != nil {
		t.Fatal(err)
	}
	response, err := http.Post(url+"/api/solve", "application/json", strings.NewReader(`{"board":"283104765","goal":"snail"}`))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), `"moves":"ULDR"`) {
		t.Errorf("the answer is %s", body)
	}
	stop()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
