// Checks a house's notes, tree and consistency proofs with Go's own packages, and nothing of ours.
//
//	go run check.go KEY RECEIPT_FILE CHECKPOINT_FILE EXPORT_FILE PROOFS_FILE
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

func must[Value any](value Value, err error) Value {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// The export's journal: its size, and its root at any size. Go writes a map's keys in order, which for these entries is RFC 8785.
func journalTree(export []byte) (int64, func(int64) tlog.Hash) {
	var stored []tlog.Hash
	reader := tlog.HashReaderFunc(func(indexes []int64) (hashes []tlog.Hash, err error) {
		for _, index := range indexes {
			hashes = append(hashes, stored[index])
		}
		return
	})
	var size int64
	for lines := json.NewDecoder(bytes.NewReader(export)); lines.More(); {
		var line struct{ Journal map[string]any }
		must(0, lines.Decode(&line))
		if line.Journal != nil {
			stored = append(stored, must(tlog.StoredHashes(size, must(json.Marshal(line.Journal)), reader))...)
			size++
		}
	}
	return size, func(size int64) tlog.Hash { return must(tlog.TreeHash(size, reader)) }
}

func main() {
	keys := note.VerifierList(must(note.NewVerifier(os.Args[1])))
	receipt := must(note.Open(must(os.ReadFile(os.Args[2])), keys))
	checkpoint := must(note.Open(must(os.ReadFile(os.Args[3])), keys))
	size, rootAt := journalTree(must(os.ReadFile(os.Args[4])))
	if expected := fmt.Sprintf("%s\n%d\n%s\n", checkpoint.Sigs[0].Name, size, rootAt(size)); checkpoint.Text != expected {
		log.Fatalf("the checkpoint says %q, and the journal gives %q", checkpoint.Text, expected)
	}
	var proofs []struct {
		From, To int64
		Proof    tlog.TreeProof
	}
	must(0, json.Unmarshal(must(os.ReadFile(os.Args[5])), &proofs))
	for _, each := range proofs {
		must(0, tlog.CheckTree(each.Proof, each.To, rootAt(each.To), each.From, rootAt(each.From)))
	}
	fmt.Printf("%s%d proofs\n", receipt.Text, len(proofs))
}
