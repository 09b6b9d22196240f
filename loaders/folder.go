package loaders

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/internal/work"
)

var dataFile = regexp.MustCompile(`(?i)\.(json|jsonl|ndjson|csv|tsv|log|eval)(\.gz|\.zst|\.eval-results.*)?$`)

// loadFolder reads every result file under root. The files of one folder that each hold a single
// question, or that are logs, make one run together; any other file is read by itself.
func (l *loader) loadFolder(root string) ([]*Run, error) {
	folders, err := listFolders(root)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", root, err)
	}
	var runs []*Run
	var skipped []string
	for _, folder := range sortedKeys(folders) {
		pieces, others, err := l.sortFiles(folders[folder])
		if err != nil {
			return nil, err
		}
		if len(pieces) > 0 {
			found, err := l.loadSource(l.joinPieces(folder, pieces))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", folder, err)
			}
			runs = append(runs, found...)
		}
		for _, path := range others {
			found, err := l.load(path)
			if errors.Is(err, errNoRecords) {
				skipped = append(skipped, filepath.Base(path))
			} else if err != nil {
				return nil, err
			}
			runs = append(runs, found...)
		}
	}
	if len(runs) == 0 {
		return nil, fmt.Errorf("%s: the folder has no file of per-question results; name one file to see why", root)
	}
	if len(skipped) > 0 {
		runs[0].find(Note, "files-skipped", "no per-question results were found in %s", listSome(skipped))
	}
	return runs, nil
}

func listFolders(root string) (map[string][]string, error) {
	folders, count := map[string][]string{}, 0
	// The separator makes the walk enter a root that is a symbolic link.
	root += string(filepath.Separator)
	return folders, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		hidden := err == nil && path != root && strings.HasPrefix(entry.Name(), ".")
		switch count++; {
		case err != nil:
			return err
		case count > MaxFiles:
			return errFileCount
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && dataFile.MatchString(path):
			folders[filepath.Dir(path)] = append(folders[filepath.Dir(path)], path)
		}
		return nil
	})
}

// A piece is a file that holds part of a run.
type piece struct {
	path    string
	records [][]byte // each on one line
	log     bool
	digest  [sha256.Size]byte
}

// maxPiece is the size above which a file is taken to be a run of its own.
const maxPiece = 16 << 20

func (l *loader) sortFiles(paths []string) (pieces []piece, others []string, err error) {
	slices.SortFunc(paths, CompareIDs)
	all := make([]piece, len(paths))
	if err := work.Each(l.Context, len(paths), func(i int) (err error) {
		all[i], err = l.readPiece(paths[i])
		return err
	}); err != nil {
		return nil, nil, err
	}
	for _, p := range all {
		if p.records != nil {
			pieces = append(pieces, p)
		} else if !strings.HasSuffix(p.path, ".log") {
			others = append(others, p.path)
		}
	}
	return pieces, others, nil
}

// readPiece returns a piece without records if the file is not one.
func (l *loader) readPiece(path string) (piece, error) {
	p := piece{path: path, log: strings.HasSuffix(path, ".log")}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || !p.log && (info.Size() > maxPiece || !strings.EqualFold(filepath.Ext(path), ".json")) {
		return p, err
	}
	stored, err := os.ReadFile(path)
	if err != nil {
		return p, err
	}
	p.digest = sha256.Sum256(stored)
	decoded, err := blob{ReaderAt: bytes.NewReader(stored), size: int64(len(stored))}.text(l.Context, nil)
	if err != nil {
		return p, err
	}
	defer decoded.close()
	text, err := io.ReadAll(decoded)
	if !p.log {
		if isOneQuestion(gjson.ParseBytes(text)) {
			p.records = [][]byte{bytes.Join(bytes.Split(text, []byte("\n")), []byte(" "))}
		}
		return p, err
	}
	prefix := l.mapping.Prefix
	if prefix == "" {
		prefix = knownPrefix(text)
	}
	for line := range bytes.Lines(text) {
		if _, record, found := bytes.Cut(line, []byte(prefix)); found && prefix != "" {
			p.records = append(p.records, bytes.TrimSpace(record))
		}
	}
	return p, err
}

func isOneQuestion(document value) bool {
	named := false
	for key, member := range document.ForEach {
		name := normalName(key.Str)
		if member.IsArray() && slices.Contains([]string{"results", "samples", "evaluations", "questions", "records"}, name) && member.Get("#").Int() > 1 &&
			isOneQuestion(member.Get("0")) && !document.Get("question").Exists() {
			return false
		}
		named = named || member.Type != gjson.JSON && (slices.Contains(idNames, name) || slices.Contains(questionNames, name))
	}
	return named && document.IsObject()
}

// joinPieces presents the pieces as JSON lines. The digest is that of the listing that sha256sum
// prints for them.
func (l *loader) joinPieces(folder string, pieces []piece) *source {
	s := &source{path: folder, lines: true}
	listing := sha256.New()
	for _, p := range pieces {
		fmt.Fprintf(listing, "%x  %s\n", p.digest, filepath.Base(p.path))
		for _, record := range p.records {
			s.files, s.size = append(s.files, filepath.Base(p.path)), s.size+int64(len(record))
		}
	}
	s.digest = func() (string, error) { return fmt.Sprintf("%x", listing.Sum(nil)), nil }
	s.text = func(func(int64)) (stream, error) {
		return stream{close: func() {}}.through(func(out *bufio.Writer, _ io.Reader) error {
			for _, p := range pieces {
				for _, record := range p.records {
					if _, err := out.Write(append(append(out.AvailableBuffer(), record...), '\n')); err != nil {
						return err
					}
				}
			}
			return nil
		}), nil
	}
	return s
}
