document.body.append('Reel Ledger');
