module github.com/taquin/taquin

go 1.26
