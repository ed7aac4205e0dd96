// GB/T 7714 asks for the day on which a page was read. Swedish writes a local date as YYYY-MM-DD.
{
  document.querySelector(".citation .accessed")?.append(`[${new Date().toLocaleDateString("sv")}]`);
}
