package source

import (
	"archive/zip"
	"bufio"
	"context"
	"io"
	slashpath "path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
)

// An archive is a zip's files, as one reading of them.
type archive struct {
	ctx      context.Context
	progress func(done int64) // may be nil
	done     int64
}

// openArchive presents an archive of one result file as that file, and one of JSON files as an object.
func (s *File) openArchive(ctx context.Context, b blob, prefix string) error {
	files, err := listArchive(b)
	if err != nil {
		return err
	}
	// An entry fails once it outgrows its stated size, so the sizes can be trusted.
	room := uint64(b.allowance())
	for _, file := range files {
		if file.UncompressedSize64 > room {
			return errExpansion
		}
		room -= file.UncompressedSize64
	}
	start := func(progress func(int64)) *archive { return &archive{ctx, progress, 0} }
	isJSON := func(file *zip.File) bool { return strings.HasSuffix(file.Name, ".json") }
	s.text = func(progress func(int64)) (Text, error) {
		return generate(func(out *bufio.Writer) error { return start(progress).writeObject(out, files) }), nil
	}
	switch {
	case len(files) == 0:
		return fault("the archive holds no result file; unpack it, or save a workbook as CSV")
	case len(files) > 1 && slices.ContainsFunc(files, func(file *zip.File) bool { return !isJSON(file) }):
		var names []string
		for _, file := range files {
			names = append(names, file.Name)
		}
		return faultf("the archive holds %s; unpack it and pass the folder", words.Some(names))
	case len(files) > 1 || sampleName().MatchString(files[0].Name):
		return nil
	case isJSON(files[0]):
		folder, name := placeOf(files[0])
		if s.zipped, s.entry = new(*s), name; folder != "." {
			s.entry = slashpath.Base(folder)
		}
	}
	s.text = func(progress func(int64)) (Text, error) {
		return generate(func(out *bufio.Writer) error { return start(progress).copy(out, files[0]) }), nil
	}
	return s.sniff(prefix)
}

// listArchive returns the files that may hold results.
func listArchive(b blob) ([]*zip.File, error) {
	reader, err := zip.NewReader(b, b.size)
	if err != nil {
		return nil, damaged(err)
	}
	reader.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	// Inspect's _journal repeats its samples, and macOS adds __MACOSX.
	files := slices.DeleteFunc(slices.Clone(reader.File), func(file *zip.File) bool {
		return strings.HasPrefix(file.Name, "_") || file.FileInfo().IsDir()
	})
	if len(files) > MaxFiles {
		return nil, errFileCount
	}
	if len(files) == 1 {
		return files, nil
	}
	return slices.DeleteFunc(files, func(file *zip.File) bool {
		return !dataFile.MatchString(file.Name) || strings.HasSuffix(file.Name, ".log")
	}), nil
}

// sampleName matches a sample in an Inspect log, whose id may hold slashes.
var sampleName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^samples/(.*_epoch_\d+)\.json$`) })

// placeOf returns the folder that a JSON file is in, and its key there.
func placeOf(file *zip.File) (folder, name string) {
	if sample := sampleName().FindStringSubmatch(file.Name); sample != nil {
		return "samples", sample[1]
	}
	return slashpath.Dir(file.Name), strings.TrimSuffix(slashpath.Base(file.Name), ".json")
}

// writeObject presents JSON files as one object. A file at the top is a member under its name, and
// each folder is an object of its files, so an Inspect log has "header" and "samples".
func (a *archive) writeObject(out *bufio.Writer, files []*zip.File) error {
	folders := map[string]map[string]*zip.File{}
	for _, file := range files {
		folder, name := placeOf(file)
		if folders[folder] == nil {
			folders[folder] = map[string]*zip.File{}
		}
		folders[folder][name] = file // as in Python's zipfile, a later entry replaces an earlier one
	}
	pending := []byte{'{'} // punctuation not yet written
	for _, folder := range naming.SortedKeys(folders) {
		if folder != "." {
			pending = append(datum.AppendKey(pending, datum.AppendString(nil, slashpath.Base(folder))), '{')
		}
		for _, name := range naming.SortedKeys(folders[folder]) {
			if _, err := out.Write(datum.AppendKey(pending, datum.AppendString(nil, name))); err != nil {
				return err
			}
			if err := a.copy(out, folders[folder][name]); err != nil {
				return err
			}
			pending = []byte{'\n'}
		}
		if folder != "." {
			pending = append(pending, '}')
		}
	}
	_, err := out.Write(append(pending, '}'))
	return err
}

func (a *archive) copy(out io.Writer, file *zip.File) error {
	entry, err := file.Open()
	if err != nil {
		return damaged(err)
	}
	defer entry.Close()
	text := worded(cancellable(a.ctx, entry))
	if _, err = io.Copy(out, transform.NewReader(text, unicode.BOMOverride(transform.Nop))); err != nil {
		return err
	}
	if a.done += int64(file.CompressedSize64); a.progress != nil {
		a.progress(a.done)
	}
	return nil
}
