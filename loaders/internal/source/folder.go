package source

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/mapping"
)

var dataFile = regexp.MustCompile(`(?i)\.(json|jsonl|ndjson|csv|tsv|log|eval)(\.gz|\.zst|\.eval-results.*)?$`)

// ListFolders returns the files under root that may hold results, by folder, and apart from them
// those that have one of the names, hidden or not.
func ListFolders(root string, names []string) (folders map[string][]string, named []string, err error) {
	folders = map[string][]string{}
	files, subfolders := 0, 0
	// The separator makes the walk enter a root that is a symbolic link.
	root += string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() {
			subfolders++
		} else {
			files++
		}
		switch {
		case max(files, subfolders) > MaxFiles:
			return errFileCount
		case hidden && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir():
		case slices.Contains(names, entry.Name()):
			named = append(named, path)
		case !hidden && dataFile.MatchString(path):
			folders[filepath.Dir(path)] = append(folders[filepath.Dir(path)], path)
		}
		return nil
	})
	return folders, named, err
}

// A Piece is a file that holds part of a run.
type Piece struct {
	Path    string
	Records [][]byte // each on one line
	log     bool
	digest  [sha256.Size]byte
}

// maxPiece is the size above which a file is taken to be a run of its own.
const maxPiece = 16 << 20

// A RecordMaker returns the text of a file, which has a name, on one line if it is one record, or else nil.
type RecordMaker func(text []byte, name string) []byte

// ReadPiece returns a piece without records if the file is not one.
func ReadPiece(ctx context.Context, path, prefix string, asRecord RecordMaker) (Piece, error) {
	p := Piece{Path: path, log: strings.HasSuffix(path, ".log")}
	info, err := os.Stat(path)
	if err != nil {
		return p, err
	}
	if mayBePiece := p.log || mayHoldOneQuestion(path, info.Size()); !mayBePiece || !info.Mode().IsRegular() {
		return p, nil
	}
	stored, err := os.ReadFile(path)
	if err != nil {
		return p, err
	}
	p.digest = sha256.Sum256(stored)
	decoded, err := blob{ReaderAt: bytes.NewReader(stored), size: int64(len(stored))}.text(ctx, nil)
	if err != nil {
		return p, err
	}
	defer decoded.Close()
	text, err := io.ReadAll(decoded)
	if !p.log {
		if record := asRecord(text, naming.OfFile(path)); record != nil {
			p.Records = [][]byte{record}
		}
		return p, err
	}
	if prefix == "" {
		prefix = mapping.PrefixIn(text)
	}
	for line := range bytes.Lines(text) {
		if _, record, found := bytes.Cut(line, []byte(prefix)); found && prefix != "" {
			p.Records = append(p.Records, bytes.TrimSpace(record))
		}
	}
	return p, err
}

// ReadNamed reads files that a format keeps in each question's folder. Each record gains the member
// folder, which is that folder's path from the one around root.
func ReadNamed(ctx context.Context, root string, paths []string) ([]Piece, error) {
	absolute, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	pieces := make([]Piece, len(paths))
	for i, path := range paths {
		folder := filepath.Join(filepath.Base(absolute), filepath.Dir(relative(root, path)))
		pieces[i], err = ReadPiece(ctx, path, "", func(text []byte, _ string) []byte {
			return WithMember(text, "folder", filepath.ToSlash(folder))
		})
		if err != nil {
			return nil, err
		}
		if pieces[i].Records == nil {
			return nil, faultf("%s is not a JSON object in a .json file; remove it, or run its task again", path)
		}
	}
	return pieces, nil
}

// WithMember returns a JSON object on one line with a further member, or nil for any other text.
func WithMember(object []byte, key, text string) []byte {
	members, isObject := bytes.CutPrefix(bytes.TrimSpace(object), []byte("{"))
	if !isObject {
		return nil
	}
	start := datum.AppendString(datum.AppendKey([]byte{'{'}, datum.AppendString(nil, key)), text)
	if !bytes.HasPrefix(bytes.TrimSpace(members), []byte("}")) {
		start = append(start, ',')
	}
	return append(start, onOneLine(members)...)
}

// relative returns the path of a file from a folder that it is under.
func relative(folder, path string) string {
	rest, _ := filepath.Rel(folder, path) // both are as the walk gave them
	return filepath.ToSlash(rest)
}

func mayHoldOneQuestion(path string, size int64) bool {
	return size <= maxPiece && strings.EqualFold(filepath.Ext(path), ".json")
}

// JoinPieces presents the pieces as JSON lines. The digest is that of the listing that sha256sum
// prints for them.
func JoinPieces(folder string, pieces []Piece) *File {
	s := &File{Path: folder, IsLines: true, Close: func() {}}
	listing := sha256.New()
	for _, p := range pieces {
		fmt.Fprintf(listing, "%x  %s\n", p.digest, relative(folder, p.Path))
		for _, record := range p.Records {
			s.files, s.Size = append(s.files, relative(folder, p.Path)), s.Size+int64(len(record))
		}
	}
	s.reopen = func(context.Context) (*File, error) { return s, nil }
	s.digest = func() (string, error) { return fmt.Sprintf("%x", listing.Sum(nil)), nil }
	s.text = func(func(int64)) (Text, error) {
		return generate(func(out *bufio.Writer) error {
			for _, p := range pieces {
				for _, record := range p.Records {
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
