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
// question, or that are logs, make one run together, and so do numbered files of different
// questions; any other file is read by itself.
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
		var separate []*Run
		for _, path := range others {
			// A mapping written for the questions would make a run of the summary beside them.
			if l.Mapping != "" && len(pieces) > 0 && isAboutRun(path) {
				skipped = append(skipped, filepath.Base(path))
				continue
			}
			found, err := l.load(path)
			if errors.Is(err, errNoRecords) {
				skipped = append(skipped, filepath.Base(path))
			} else if err != nil {
				return nil, err
			}
			separate = append(separate, found...)
		}
		runs = append(runs, joinShards(folder, separate)...)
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
	if err != nil || !info.Mode().IsRegular() || !p.log && !mayHoldOneQuestion(path, info.Size()) {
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
		if record := asRecord(text, stemOf(path)); record != nil {
			p.records = [][]byte{record}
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

func stemOf(path string) string { return extensions.ReplaceAllString(filepath.Base(path), "") }

func mayHoldOneQuestion(path string, size int64) bool {
	return size <= maxPiece && strings.EqualFold(filepath.Ext(path), ".json") && !isAboutRun(path)
}

func isAboutRun(path string) bool { return runFileMarks.hasAll(wordsOf(stemOf(path))) }

// asRecord returns a file's text on one line if it is about one question, and nil if not. A verdict
// that names no question takes the file's name as its id.
func asRecord(text []byte, name string) []byte {
	line := bytes.ReplaceAll(bytes.TrimSpace(text), []byte("\n"), []byte(" "))
	document := gjson.ParseBytes(line)
	if isOneQuestion(document) {
		return line
	}
	if !document.IsObject() || namesQuestion(document) || listsQuestions(document, deepestShape) {
		return nil
	}
	for key, member := range document.ForEach {
		if verdictNames.has(normalName(key.Str)) && isBareVerdict(member) {
			return slices.Concat(appendString([]byte(`{"id":`), name), []byte(","), line[1:])
		}
	}
	return nil
}

func isOneQuestion(document value) bool {
	if !document.IsObject() || !namesQuestion(document) {
		return false
	}
	return document.Get("question").Exists() || !listsQuestions(document, deepestShape)
}

// namesQuestion reports whether an object has an id or a question's text.
func namesQuestion(object value) bool {
	for key, member := range object.ForEach {
		if name := normalName(key.Str); member.Type != gjson.JSON && (idNames.has(name) || questionNames.has(name)) {
			return true
		}
	}
	return false
}

// listsQuestions reports whether an object holds, within depth keys, an array of several questions.
func listsQuestions(object value, depth int) bool {
	for key, member := range object.ForEach {
		if member.IsObject() && depth > 1 && listsQuestions(member, depth-1) {
			return true
		}
		if !member.IsArray() || !member.Get("1").Exists() {
			continue
		}
		first := member.Get("0")
		// Retrieved memories have ids too, and often go by the name of results.
		byID := genericMarks.has(normalName(key.Str)) && namesQuestion(first) && !isSearchResult(first)
		if byID || first.Get("question").Exists() {
			return true
		}
	}
	return false
}

func isSearchResult(object value) bool {
	return slices.ContainsFunc(searchResultNames, func(name string) bool { return object.Get(name).Exists() })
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
