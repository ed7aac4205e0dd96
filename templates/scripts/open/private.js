// needs: views/rows
// On other pages a figure keeps its state in the address. Here that is the reader's own data, which
// the history would keep and a reload would send to the host. So it stays in memory.
{
  Leafsum.address = ({ id }) => {
    const held = new Map();
    return {
      id,
      entries: () => [...held].filter(([, text]) => text !== null),
      set: (state) => Object.entries(state).forEach(([key, text]) => held.set(key, text)),
    };
  };

  // open/page.js opens the tree when such a link is followed.
  Leafsum.treeLink = ({ treesPage }) => treesPage;
}
